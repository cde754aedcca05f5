@ The room for a DLDI driver. A loader finds it by its first three words, copies its cart's driver
@ over it, and moves the driver's addresses to match the one at offset 0x40. dldi.c has the layout.
    .syntax unified
    .section .dldi, "awx"
    .arm

    .equ SIZE_LOG2, 15              @ 32 KB, which is the most that a driver may ask for

    .global dldi_driver
dldi_driver:
    .word 0xBF8DA5ED
    .asciz " Chishm"
    .byte 1                         @ the format's version
    .byte SIZE_LOG2                 @ the size of this driver,
    .byte 0                         @ which of its sections have addresses to be moved,
    .byte SIZE_LOG2                 @ and the size of the room
    .asciz "No driver"

    .org 0x40
    .word dldi_driver, end          @ all of the driver
    .rept 6                         @ its interworking code, offset table and zeroed variables
    .word end
    .endr

    .ascii "DLDI"                   @ the kind of cart, which loaders read as "not yet patched"
    .word 0                         @ it can neither read nor write
    .rept 6
    .word fail
    .endr

fail:
    mov r0, #0
    bx lr

    .org 1 << SIZE_LOG2
end:

@ The least start-up that C needs: the BIOS has set the stack, and all variables start as zero.
    .section .start, "ax"
    .arm
    .global reset
reset:
    b start
    .org 0xB2                       @ gbafix fills in the rest of the header, for a real console
    .byte 0x96
    .org 0xC0
start:
    ldr r0, =0x04000204             @ WAITCNT: read the cartridge at its usual, faster speed
    ldr r1, =0x4317
    strh r1, [r0]
    ldr r0, =zeroed_start
    ldr r1, =zeroed_end
    mov r2, #0
1:  cmp r0, r1
    strlo r2, [r0], #4
    blo 1b
    ldr r0, =main
    bx r0

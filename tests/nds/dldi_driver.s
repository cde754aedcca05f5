@ A DLDI driver for tests. It leaves each request in main RAM, where flash_cart.c finds it between
@ two frames, and waits for the answer. Like any driver it is linked at 0xBF800000, and works only
@ once a loader has moved its addresses and cleared its variables.
    .syntax unified
    .arm

    .equ UNCACHED_MIRROR_OFFSET, 0x400000
    .equ EXMEMCNT, 0x04000204

    .global _start
_start:
    .word 0xBF8DA5ED
    .asciz " Chishm"
    .byte 1, 15, 1 << 2 | 1 << 3, 0 @ it asks for 32 KB, and for its table and variables to be fixed
    .asciz "Tesela's test cart"

    .org 0x40
    .word _start, table_end
    .word table, table              @ no interworking code
    .word table, table_end
    .word request, request + 32

    .ascii "TEST"
    .word 1 << 0 | 1 << 1 | 1 << 4 | 1 << 5 @ it reads and writes, and uses both slots
    .word start, succeed, read, write, succeed, succeed

@ The protection unit must let these two accesses through, as a cart in slot 2 needs them.
start:
    mov r1, #0x09000000
    ldrh r1, [r1]
    mov r1, #0x0A000000
    ldrb r1, [r1]
    mov r3, #1
    b ask
read:
    mov r3, #2
    b ask
write:
    mov r3, #3

@ The request's words are those of `Request` in flash_cart.c. Its kind is written last.
ask:
    ldr r12, table
    add r12, r12, #UNCACHED_MIRROR_OFFSET
    stmib r12, {r0-r2}
    ldr r0, exmemcnt
    ldrh r0, [r0]
    str r0, [r12, #16]
    str r3, [r12]
1:  ldr r3, [r12]
    cmp r3, #0
    bne 1b
    ldr r0, [r12, #20]
    bx lr

succeed:
    mov r0, #1
    bx lr

exmemcnt:
    .word EXMEMCNT
table:
    .word request
table_end:

    .equ request, _start + (1 << 15) - 32   @ the very end of the room

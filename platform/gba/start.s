@ Start-up and interrupt entry. The console arrives at `reset` in ARM state, with interrupts off
@ and no promise about what memory holds.
    .syntax unified
    .section .start, "ax"
    .arm

    .equ IRQ_MODE, 0x12
    .equ SYSTEM_MODE, 0x1F
    .equ NO_INTERRUPTS, 0x80
    .equ IME, 0x04000208
    .equ WAITCNT, 0x04000204
    .equ FAST_CARTRIDGE, 0x4317     @ ROM 3 and 1 wait states with prefetch, SRAM 8
    .equ SLOW_CARTRIDGE, 0x4303     @ the same, but with the 4 and 2 that the console boots with
    .equ TIMER_0, 0x04000100
    .equ EVERY_512_CYCLES, 0x0080FE00
    .equ INTERRUPT_VECTOR, 0x03007FFC
    .equ BIOS_HALT, 0x020000

    .global reset, rom_info, halt
reset:
    b start                         @ `tesela build` fills in the rest of the header

    .org 0xD0                       @ GBA_INFO_OFFSET
rom_info:
    .word large_memory_size, 0, fast_memory_end
    .asciz "SRAM_V113"              @ tells flash carts and emulators the kind of save memory
    .balign 4

start:
    ldr r0, =IME                    @ a flash cart's menu may have left interrupts on
    mov r1, #0
    strh r1, [r0]
    ldr r0, =WAITCNT
    ldr r1, =SLOW_CARTRIDGE
    strh r1, [r0]

@ The speaker's clock starts at a fixed time, and never stops. mGBA handles a tick after the
@ current instruction, so one that fell just before its own sampling would often miss it.
    ldr r0, =TIMER_0
    ldr r1, =EVERY_512_CYCLES
    str r1, [r0]

    msr cpsr_c, #IRQ_MODE
    ldr sp, =interrupt_stack_top
    msr cpsr_c, #SYSTEM_MODE
    ldr sp, =stack_top
    ldr r0, =INTERRUPT_VECTOR
    adr r1, interrupt
    str r1, [r0]

    ldr r0, =iwram_start
    ldr r1, =iwram_image
    ldr r2, =zeroed_start
1:  ldmia r1!, {r4-r7}
    stmia r0!, {r4-r7}
    cmp r0, r2
    blo 1b

    ldr r2, =fast_memory
    mov r1, #0
2:  str r1, [r0], #4
    cmp r0, r2
    blo 2b

@ The cartridge may be unreadable while its speed is tried, so that code runs from a copy. The
@ stack is still empty, and lends the room.
    adr r0, choose_wait_states
    adr r1, choose_wait_states_end
    mov r12, sp
3:  ldr r2, [r1, #-4]!
    str r2, [r12, #-4]!
    cmp r1, r0
    bhi 3b

    ldr lr, =main
    ldr r0, =iwram_start
    ldr r1, =iwram_image
    ldr r2, =zeroed_start
    ldr r3, =WAITCNT
    ldr r4, =FAST_CARTRIDGE
    bx r12

@ The SuperCard and some reflashable carts give wrong data at the fast wait states. This sets them
@ (r4, in the register at r3), and compares the ROM at r1 with the copy from r0 to r2, which was
@ read slowly. At the first difference it puts the slow ones back. Each load of four words tries
@ both a first access and sequential ones. It then jumps to lr.
choose_wait_states:
    ldrh r12, [r3]
    strh r4, [r3]
1:  ldmia r0!, {r4-r7}
    ldmia r1!, {r8-r11}
    cmp r4, r8
    cmpeq r5, r9
    cmpeq r6, r10
    cmpeq r7, r11
    strhne r12, [r3]
    bxne lr
    cmp r0, r2
    blo 1b
    bx lr
choose_wait_states_end:

@ The BIOS has saved the registers that C may change. Long work runs on the game's stack, where
@ it can be interrupted in turn.
interrupt:
    mrs r0, spsr
    push {r0, lr}
    ldr r0, =on_interrupt
    mov lr, pc
    bx r0
    cmp r0, #0
    beq 1f

    msr cpsr_c, #SYSTEM_MODE
    mov r1, sp
    bic sp, sp, #7
    push {r1, lr}
    ldr r0, =after_interrupt
    mov lr, pc
    bx r0
    pop {r1, lr}
    mov sp, r1
    msr cpsr_c, #IRQ_MODE | NO_INTERRUPTS

1:  pop {r0, lr}
    msr spsr_fsxc, r0
    bx lr

@ Stops the processor until an interrupt is raised. Only the BIOS may do that.
    .type halt, %function
halt:
    swi BIOS_HALT
    bx lr

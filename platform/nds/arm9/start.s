@ The ARM9's start-up. A loader arrives at `reset` in ARM state, with no promise about the caches,
@ the protection unit or what memory holds.
    .syntax unified
    .section .start, "ax"
    .arm

    .equ IRQ_MODE, 0x12
    .equ SYSTEM_MODE, 0x1F
    .equ NO_INTERRUPTS, 0xC0
    .equ IME, 0x04000208
    .equ INTERRUPT_VECTOR, 0x3FFC   @ in DTCM

@ The control register. Its other bits are fixed at 1.
    .equ PLAIN, 0x2078              @ the BIOS has the exception vectors
    .equ PROTECTION, 1 << 0
    .equ CACHES, 1 << 2 | 1 << 12
    .equ TCMS, 1 << 16 | 1 << 18

@ A region of 2 to the power `bits` bytes, which is switched on.
    .macro region number, start, bits
    ldr r0, =\start + (\bits - 1) * 2 + 1
    mcr p15, 0, r0, c6, c\number, 0
    .endm

    .macro clear start, end
    ldr r0, =\start
    ldr r1, =\end
    mov r2, #0
1:  cmp r0, r1
    strlo r2, [r0], #4
    blo 1b
    .endm

    .global reset, rom_info, halt, halt_while
reset:
    b start
rom_info:                           @ NDS_INFO_OFFSET
    .word room_size, 0

start:
    msr cpsr_c, #SYSTEM_MODE | NO_INTERRUPTS
    ldr r0, =IME
    mov r1, #0
    str r1, [r0]

    ldr r0, =PLAIN
    mcr p15, 0, r0, c1, c0, 0
    mcr p15, 0, r1, c7, c5, 0       @ forget the instruction cache,
    mcr p15, 0, r1, c7, c6, 0       @ and the data cache,
    mcr p15, 0, r1, c7, c10, 4      @ and wait for the write buffer

    ldr r0, =dtcm_start + 5 * 2     @ 512 << 5 bytes
    mcr p15, 0, r0, c9, c1, 0
    mov r0, #16 * 2                 @ ITCM repeats from 0 up to main RAM
    mcr p15, 0, r0, c9, c1, 1

    region 0, 0x04000000, 26        @ registers, palettes, VRAM and sprites
    region 1, 0x02000000, 24        @ the mirrors of main RAM, which are not cached
    region 2, 0x02000000, 22        @ main RAM; where regions overlap, the later one counts
    region 3, 0x01FF8000, 15        @ ITCM
    region 4, dtcm_start, 14
    region 5, 0xFFFF0000, 15        @ the BIOS
    region 6, 0x08000000, 25        @ slot 2's ROM, for the driver of a flash cart there,
    region 7, 0x0A000000, 16        @ and its RAM
    mov r0, #1 << 2
    mcr p15, 0, r0, c2, c0, 0       @ the regions whose data is cached,
    mcr p15, 0, r0, c3, c0, 0       @ and written back late
    mov r0, #1 << 2 | 1 << 5
    mcr p15, 0, r0, c2, c0, 1       @ those whose instructions are cached
    ldr r0, =0x33333333             @ any access is allowed within a region
    mcr p15, 0, r0, c5, c0, 2
    mcr p15, 0, r0, c5, c0, 3
    ldr r0, =PLAIN | PROTECTION | CACHES | TCMS
    mcr p15, 0, r0, c1, c0, 0

    ldr r0, =itcm_start
    ldr r1, =itcm_image
    ldr r2, =itcm_end
1:  ldmia r1!, {r4-r7}
    stmia r0!, {r4-r7}
    cmp r0, r2
    blo 1b
    clear zeroed_start, zeroed_end
    clear stack_top, fast_memory

    ldr r0, =dtcm_start + INTERRUPT_VECTOR
    ldr r1, =on_interrupt           @ the BIOS saves the registers that C may change
    str r1, [r0]
    msr cpsr_c, #IRQ_MODE | NO_INTERRUPTS
    ldr sp, =interrupt_stack_top
    msr cpsr_c, #SYSTEM_MODE
    ldr sp, =stack_top
    b main

@ Stops the processor until an interrupt is raised.
    .type halt, %function
halt:
    mov r0, #0
    mcr p15, 0, r0, c7, c0, 4
    bx lr

@ Halts for as long as the byte at r0 is set. Interrupts are held back between the test and the
@ halt, which they end all the same.
    .type halt_while, %function
halt_while:
    mov r1, #0
1:  msr cpsr_c, #SYSTEM_MODE | NO_INTERRUPTS
    ldrb r2, [r0]
    cmp r2, #0
    mcrne p15, 0, r1, c7, c0, 4
    msr cpsr_c, #SYSTEM_MODE
    bne 1b
    bx lr

/* ROM:   header and start-up, the image of IWRAM, Thumb code and constants; then the pack.
 * IWRAM: hot code and small variables, the engine's fast block, the stacks, the BIOS's words.
 * EWRAM: large variables, the engine's large block. */
ENTRY(reset)

MEMORY {
    rom : ORIGIN = 0x08000000, LENGTH = 32M
    iwram : ORIGIN = 0x03000000, LENGTH = 32K
    ewram : ORIGIN = 0x02000000, LENGTH = 256K
}

interrupt_stack_top = ORIGIN(iwram) + LENGTH(iwram) - 0x60; /* below the stack of BIOS calls */
stack_top = interrupt_stack_top - 256;
fast_memory_end = stack_top - 2432 - 1536; /* the game's share, and the mixer's on top of it */
large_memory_end = ORIGIN(ewram) + LENGTH(ewram);

SECTIONS {
    .start : { KEEP(*(.start)) . = ALIGN(16); } > rom

    /* start.s copies and clears these 16 bytes at a time. */
    .iwram : ALIGN(16) {
        iwram_start = .;
        */hot.dir/*(.text .text.* .rodata .rodata.*)
        *libgcc.a:*(.text .text.*)
        *(.data .data.*)
        . = ALIGN(16);
    } > iwram AT > rom
    iwram_image = LOADADDR(.iwram);

    .bss (NOLOAD) : ALIGN(16) {
        zeroed_start = .;
        *(.bss .bss.*)
        . = ALIGN(16);
        fast_memory = .;
    } > iwram AT > iwram

    .ewram (NOLOAD) : {
        *(.ewram)
        *(.ewram.audio) /* not first: mGBA reads 2.4 KB before a sound DMA's source */
        . = ALIGN(8);
        large_memory = .;
    } > ewram
    large_memory_size = large_memory_end - large_memory;

    .text : { *(.text .text.*) } > rom
    .rodata : {
        *(.rodata .rodata.*)
        . = ALIGN(8);
        rom_pack = .;
    } > rom

    /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT(fast_memory <= fast_memory_end, "the hot code leaves no room for the stack")

/* Main RAM: start-up, the room for a DLDI driver, the image of ITCM, code and constants; the pack;
 *           the engine's large block; and at the top the variables.
 * ITCM:     hot code, as much as fits; the linker leaves the rest in main RAM.
 * DTCM:     the stacks, the variables that are used most, the engine's fast block, the BIOS's words.
 */
ENTRY(reset)

MEMORY {
    /* A mirror of ITCM, from which a branch reaches main RAM. */
    itcm : ORIGIN = 0x01FF8000, LENGTH = 32K
    ram : ORIGIN = 0x02000000, LENGTH = 0x370000
    /* The last 16 KB are the firmware's, and loaders'. */
    high_ram : ORIGIN = 0x02370000, LENGTH = 0x8C000
    dtcm : ORIGIN = 0x0B000000, LENGTH = 15K
}

/* The stack is lowest, so that the protection unit catches an overflow. */
dtcm_start = ORIGIN(dtcm);
stack_top = dtcm_start + 5K;
interrupt_stack_top = ORIGIN(dtcm) + LENGTH(dtcm) - 0x40;
fast_memory_end = interrupt_stack_top - 448;

SECTIONS {
    .start : { KEEP(*(.start)) . = ALIGN(32); KEEP(*(.dldi)) } > ram

    .itcm : ALIGN(16) {
        itcm_start = .;
        *libgcc.a:*(.text .text.*)
        */memory_hot.c.obj(.text.*)
        */cell_layer.c.obj(.text.*)
        /* The engine's inner loops go first, because not all of it fits. */
        */runtime/rules/*_hot.c.obj(.text.*)
        EXCLUDE_FILE(*/setup.c.obj */rng.c.obj) */runtime/rules/*(.text.*)
        */image_grid_hot.c.obj(.text.*)
        */image_cache.c.obj(.text.*)
    } > itcm AT > ram
    itcm_image = LOADADDR(.itcm);
    itcm_end = itcm_start + SIZEOF(.itcm);

    .text : ALIGN(16) { *(.text .text.*) } > ram
    .data : {
        *(.rodata .rodata.* .data .data.*)
        . = ALIGN(8);
        room = .;
    } > ram
    room_size = ORIGIN(ram) + LENGTH(ram) - room;

    .dtcm stack_top (NOLOAD) : {
        *(.dtcm)
        . = ALIGN(8);
        fast_memory = .;
    } > dtcm

    .bss (NOLOAD) : {
        zeroed_start = .;
        *(.bss .bss.*)
        . = ALIGN(4);
        zeroed_end = .;
        *(.large)
    } > high_ram

    /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT(fast_memory <= fast_memory_end, "the variables in DTCM leave no room for the stack")

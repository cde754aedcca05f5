/* Code and constants in ROM, variables in IWRAM. */
ENTRY(reset)

SECTIONS {
    .rom 0x08000000 : { KEEP(*(.start)) *(.text .text.* .rodata .rodata.*) }
    .bss 0x03000000 (NOLOAD) : { zeroed_start = .; *(.bss .bss.*) . = ALIGN(4); zeroed_end = .; }
    .data : { *(.data .data.*) }
    /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT(SIZEOF(.data) == 0, "start.s does not load variables that have a starting value")

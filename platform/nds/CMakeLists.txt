# The DS runtime: a program for each of its two processors. src/export builds them, and embeds
# arm9.bin and arm7.bin. arm9.map shows what takes up the ARM9's tightly coupled memories.
cmake_minimum_required(VERSION 3.22)
project(TeselaNds LANGUAGES C ASM)
include(../console/console.cmake)

file(GLOB_RECURSE arm9_files CONFIGURE_DEPENDS arm9/*.c arm9/*.s saves/*.c
     ${TESELA_ROOT}/runtime/*.c ${TESELA_ROOT}/platform/console/*.c ${TESELA_ROOT}/platform/fat/*.c
     ${TESELA_ROOT}/kit/map_stream.c)
add_executable(arm9.elf ${arm9_files})
target_compile_options(arm9.elf PRIVATE -mcpu=arm946e-s)
target_compile_definitions(arm9.elf PRIVATE GRID_COLUMNS=52 IMAGE_CACHE_SIDE=16)
target_link_options(arm9.elf PRIVATE LINKER:--enable-non-contiguous-regions)
console_link(arm9 arm9/link.ld)
# ITCM has room for a larger engine than the GBA's. The board's functions are left out, because
# inlining them into each other would push the rest of a turn out of ITCM. The last option is for
# clang-tidy.
file(GLOB engine_files CONFIGURE_DEPENDS ${TESELA_ROOT}/runtime/rules/*_hot.c)
list(FILTER engine_files EXCLUDE REGEX "/board_hot.c$")
set_source_files_properties(${engine_files} PROPERTIES COMPILE_OPTIONS
    "-O3;-finline-limit=1000;-Wno-ignored-optimization-argument")

file(GLOB arm7_files CONFIGURE_DEPENDS arm7/*.c arm7/*.s ${TESELA_ROOT}/runtime/audio/*.c
     ${TESELA_ROOT}/platform/console/memory_hot.c)
add_executable(arm7.elf ${arm7_files})
console_link(arm7 arm7/link.ld)

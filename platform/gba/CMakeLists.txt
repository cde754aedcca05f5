# The GBA runtime: a project of its own, because it has its own compiler. src/export builds it and
# embeds runtime.bin. runtime.map shows what takes up IWRAM.
cmake_minimum_required(VERSION 3.22)
project(TeselaGba LANGUAGES C ASM)
include(../../cmake/strict.cmake)

# These files are ARM code in IWRAM, where it runs about twice as fast. All others are Thumb code
# in ROM. What the code leaves of IWRAM's 32 KB goes to the engine's most used data.
set(hot_files
    platform/gba/burst.c
    platform/gba/memory.c
    platform/gba/sram.c
    platform/gba/tile_place.c
    runtime/audio/mix.c
    runtime/draw/cell_paint.c
    runtime/draw/look_grid.c
    runtime/draw/surface.c
    runtime/rules/apply.c
    runtime/rules/board.c
    runtime/rules/match.c
    runtime/rules/movement.c
    runtime/rules/phase.c
    runtime/rules/tuples.c
    runtime/rules/sight.c)
list(TRANSFORM hot_files PREPEND ${TESELA_ROOT}/)

file(GLOB_RECURSE other_files CONFIGURE_DEPENDS *.c *.s ${TESELA_ROOT}/runtime/*.c
     ${TESELA_ROOT}/kit/map_stream.c)
list(REMOVE_ITEM other_files ${hot_files})

# Named outright in compile_commands.json, because clang-tidy does not know where libc's headers are.
find_path(LIBC_HEADERS string.h PATHS ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH
          REQUIRED)
add_compile_options(-idirafter${LIBC_HEADERS})

add_compile_options(-O2 -g -ffunction-sections -fdata-sections)
# Otherwise the compiler turns the loops of memcpy() and memset() into calls to themselves.
set_source_files_properties(memory.c PROPERTIES COMPILE_OPTIONS -ffreestanding)
# A multiplication is quicker when its second factor is small, and these keep the two in order.
# The last is for clang-tidy, which knows neither.
set_source_files_properties(${TESELA_ROOT}/runtime/audio/mix.c PROPERTIES COMPILE_OPTIONS
    "-fno-tree-ter;-fno-schedule-insns;-Wno-ignored-optimization-argument")

# link.ld knows the hot code by this library's name.
add_library(hot OBJECT ${hot_files})
target_compile_options(hot PRIVATE -marm)

add_executable(runtime.elf ${other_files})
target_compile_options(runtime.elf PRIVATE -mthumb)
target_link_libraries(runtime.elf PRIVATE hot gcc)
target_link_options(runtime.elf PRIVATE -nostdlib -T${CMAKE_CURRENT_SOURCE_DIR}/link.ld
                    LINKER:--gc-sections,--no-warn-rwx-segments,-Map=runtime.map)
set_target_properties(runtime.elf PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/link.ld)
add_custom_command(TARGET runtime.elf POST_BUILD BYPRODUCTS runtime.bin
                   COMMAND ${CMAKE_OBJCOPY} -O binary runtime.elf runtime.bin)

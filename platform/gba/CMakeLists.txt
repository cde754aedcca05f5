# The GBA runtime: a project of its own, because it has its own compiler. src/export builds it and
# embeds runtime.bin. runtime.map shows what takes up IWRAM.
cmake_minimum_required(VERSION 3.22)
project(TeselaGba LANGUAGES C ASM)
include(../console/console.cmake)

# Files named *_hot.c are ARM code in IWRAM, where it runs about twice as fast. All others are Thumb
# code in ROM. What the code leaves of IWRAM's 32 KB goes to the engine's most used data.
file(GLOB_RECURSE hot_files CONFIGURE_DEPENDS *_hot.c ${TESELA_ROOT}/platform/console/*_hot.c
     ${TESELA_ROOT}/runtime/*_hot.c)

file(GLOB_RECURSE other_files CONFIGURE_DEPENDS *.c *.s ${TESELA_ROOT}/runtime/*.c
     ${TESELA_ROOT}/platform/console/*.c ${TESELA_ROOT}/kit/map_stream.c)
list(REMOVE_ITEM other_files ${hot_files})

# link.ld knows the hot code by this library's name.
add_library(hot OBJECT ${hot_files})
target_compile_options(hot PRIVATE -marm)

add_library(cold OBJECT ${other_files})
target_compile_options(cold PRIVATE -mthumb)

# Make and Ninja would link a program's own objects and a library's in different orders, and so give
# different ROMs.
add_executable(runtime.elf $<TARGET_OBJECTS:hot> $<TARGET_OBJECTS:cold>)
console_link(runtime link.ld)

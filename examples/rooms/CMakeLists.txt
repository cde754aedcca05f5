# The example ROM, as a project of its own. Tesela's build runs it, and leaves build/rooms/rooms.gba.
# By hand: cmake -B build --toolchain ../../cmake/gba-toolchain.cmake -DTESELA=/path/to/tesela
cmake_minimum_required(VERSION 3.22)
project(Rooms LANGUAGES C ASM)
include(../../cmake/strict.cmake)

find_program(TESELA tesela REQUIRED)
file(GLOB art *.tmx *.tsx *.png)
add_custom_command(
  OUTPUT rooms.c rooms.h
  COMMAND ${TESELA} tiles ${PROJECT_SOURCE_DIR}/garden.tmx ${PROJECT_SOURCE_DIR}/hall.tmx -o rooms.c
  DEPENDS ${TESELA} ${art})

set(kit ${TESELA_ROOT}/kit)
add_executable(rooms.elf start.s main.c hero.c rooms.c ${kit}/map_stream.c ${kit}/room_loader.c)
target_include_directories(rooms.elf PRIVATE ${kit} ${PROJECT_BINARY_DIR})
target_compile_options(rooms.elf PRIVATE -O2 -mthumb)
target_link_options(rooms.elf PRIVATE -mthumb -nostartfiles -T${PROJECT_SOURCE_DIR}/link.ld)
add_custom_command(TARGET rooms.elf POST_BUILD BYPRODUCTS rooms.gba
                   COMMAND ${CMAKE_OBJCOPY} -O binary rooms.elf rooms.gba)

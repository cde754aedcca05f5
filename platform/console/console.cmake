# What the builds for the GBA and for the DS have in common.
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/strict.cmake)

# Named outright in compile_commands.json, because clang-tidy does not know where libc's headers are.
find_path(LIBC_HEADERS string.h PATHS ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH
          REQUIRED)
add_compile_options(-idirafter${LIBC_HEADERS})

add_compile_options(-O2 -g -ffunction-sections -fdata-sections)
# Otherwise the compiler turns the loops of memcpy() and memset() into calls to themselves.
set_source_files_properties(${TESELA_ROOT}/platform/console/memory_hot.c PROPERTIES COMPILE_OPTIONS
    -ffreestanding)
# A multiplication is quicker when its second factor is small, and these keep the two in order.
# The last is for clang-tidy, which knows neither.
set_source_files_properties(${TESELA_ROOT}/runtime/audio/mix_hot.c PROPERTIES COMPILE_OPTIONS
    "-fno-tree-ter;-fno-schedule-insns;-Wno-ignored-optimization-argument")

# Links the target `name`.elf by a script, and leaves `name`.bin and `name`.map beside it.
function(console_link name script)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  target_link_libraries(${name}.elf PRIVATE gcc)
  target_link_options(${name}.elf PRIVATE -nostdlib -T${script}
                      LINKER:--gc-sections,--no-warn-rwx-segments,-Map=${name}.map)
  set_target_properties(${name}.elf PROPERTIES LINK_DEPENDS ${script})
  add_custom_command(TARGET ${name}.elf POST_BUILD BYPRODUCTS ${name}.bin
                     COMMAND ${CMAKE_OBJCOPY} -O binary ${name}.elf ${name}.bin)
endfunction()

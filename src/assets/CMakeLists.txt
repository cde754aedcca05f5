# The fonts are not in the tree: the generator turns the system's copies into constant tables.
pkg_check_modules(FONT_TOOLS REQUIRED IMPORTED_TARGET freetype2 libutf8proc)
find_path(MISC_FIXED_DIR 12x13ja.pcf.gz REQUIRED PATHS /usr/share/fonts/X11/misc
          DOC "The misc-fixed fonts (Debian: xfonts-base)")
find_path(UNIFONT_DIR unifont_upper.otf REQUIRED PATHS /usr/share/fonts/opentype/unifont
          DOC "GNU Unifont (Debian: fonts-unifont)")

add_executable(make_font_tables generator/make_font_tables.c)
set_target_properties(make_font_tables PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(make_font_tables PRIVATE base PkgConfig::FONT_TOOLS)

set(tables ${CMAKE_CURRENT_BINARY_DIR}/font_tables.c)
add_custom_command(OUTPUT ${tables} DEPENDS make_font_tables
                   COMMAND make_font_tables ${MISC_FIXED_DIR} ${UNIFONT_DIR} ${tables})

tesela_folder_library(assets text base)
target_sources(assets PRIVATE ${tables})

add_subdirectory(sound)
add_subdirectory(image/png)
add_subdirectory(tiled)
add_subdirectory(tiles)
add_subdirectory(music)
add_subdirectory(world)

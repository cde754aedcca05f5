# A module that `tesela play` opens, so that no other command needs SDL or waits for it to load.
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
add_library(sdl_window OBJECT window.c)
set_target_properties(sdl_window PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(sdl_window PUBLIC PkgConfig::SDL2)

add_library(tesela-window MODULE)
target_link_libraries(tesela-window PRIVATE sdl_window)
set_target_properties(tesela-window PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY
                                                         ${PROJECT_BINARY_DIR})
add_dependencies(tesela tesela-window)

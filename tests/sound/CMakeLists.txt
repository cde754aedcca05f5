add_executable(print_clip print_clip.c)
target_link_libraries(print_clip PRIVATE cli)

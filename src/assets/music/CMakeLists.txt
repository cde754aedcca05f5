file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(music STATIC ${sources})
target_link_libraries(music PUBLIC assets text base m)

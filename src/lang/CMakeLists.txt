file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(lang STATIC ${sources})
target_link_libraries(lang PUBLIC text base)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(pack STATIC ${sources})
target_link_libraries(pack PUBLIC music lang assets sound tiles base)

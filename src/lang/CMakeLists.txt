file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(lang STATIC ${sources})
target_link_libraries(lang PUBLIC text base)
# It decodes the JSON string of an exported page.
target_link_libraries(lang PRIVATE ${YAJL_LIBRARY})

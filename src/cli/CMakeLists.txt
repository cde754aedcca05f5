pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(cli STATIC ${sources})
target_link_libraries(cli PUBLIC decoders png_decoder export solver pack lang runtime base PkgConfig::JANSSON)

add_executable(tesela main.c)
target_link_libraries(tesela PRIVATE cli)
target_compile_definitions(tesela PRIVATE TESELA_VERSION="${PROJECT_VERSION}")

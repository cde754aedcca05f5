# The tests read Tesela's JSON with a library other than the one that wrote it.
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
tesela_folder_library(test_support base PkgConfig::CMOCKA PkgConfig::JANSSON)
target_compile_definitions(test_support PUBLIC TESELA_BUILD_DIR="${PROJECT_BINARY_DIR}"
                                               TESELA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(target_replay STATIC target_replay/main.c target_replay/records.c)
target_link_libraries(target_replay PUBLIC cli PkgConfig::JANSSON)

# The ROM maker's page: a project of its own, because it has its own compiler. The folder above
# builds it, and writes sources.cmake.
cmake_minimum_required(VERSION 3.22)
project(TeselaMaker LANGUAGES C)
include(../../../cmake/strict.cmake)
include(../../../cmake/page.cmake)
include(${PROJECT_BINARY_DIR}/sources.cmake)

add_executable(compiler.wasm maker.c ${sources})
target_compile_definitions(compiler.wasm PRIVATE _XOPEN_SOURCE=700)
target_compile_options(compiler.wasm PRIVATE -O2 -ffp-contract=off)
target_link_options(compiler.wasm PRIVATE LINKER:-z,stack-size=8388608)

# The example, without the lines that name its music.
set(example ${TESELA_ROOT}/games/example/game.txt)
add_custom_command(OUTPUT example.txt COMMAND grep -v "^music " ${example} > example.txt
                   DEPENDS ${example} VERBATIM)

get_filename_component(page ../page ABSOLUTE)
page_compress(compiler.wasm)
page_compress(example.txt)
page_bundle(${page} maker.js)
page_bundle(${page} worker.js)
page_bundle(${page} maker.css)
page_assemble(${page}/maker.html ${PROJECT_BINARY_DIR}/../maker.html compiler.wasm.base64
              example.txt.base64 maker.js worker.js maker.css)

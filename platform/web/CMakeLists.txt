# The web runtime: a project of its own, because it has its own compiler. src/export builds it and
# embeds template.html, which is a game's page with gaps for the game.
cmake_minimum_required(VERSION 3.22)
project(TeselaWeb LANGUAGES C)
include(../../cmake/strict.cmake)
include(../../cmake/page.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c ${TESELA_ROOT}/runtime/*.c)
add_executable(runtime.wasm ${sources})
target_compile_options(runtime.wasm PRIVATE -O2)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
page_compress(runtime.wasm)
page_bundle(${page} game.js)
page_bundle(${page} speaker.js)
page_bundle(${page} game.css)
page_assemble(${page}/game.html template.html runtime.wasm.base64 game.js speaker.js game.css)

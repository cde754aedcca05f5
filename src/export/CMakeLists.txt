find_package(PNG REQUIRED)
find_package(GIF REQUIRED)
tesela_folder_library(export PNG::PNG GIF::GIF pack runtime)

# The GBA runtime is cross-compiled now and embedded, so that authors need no toolchain.
include(ExternalProject)
set(gba_build ${PROJECT_BINARY_DIR}/gba)
ExternalProject_Add(
  gba_runtime
  SOURCE_DIR ${PROJECT_SOURCE_DIR}/platform/gba
  BINARY_DIR ${gba_build}
  CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/cmake/gba-toolchain.cmake --log-level=WARNING
  INSTALL_COMMAND ""
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${gba_build}/runtime.bin)
add_custom_command(
  OUTPUT gba_runtime_image.c
  COMMAND ${CMAKE_COMMAND} -DINPUT=${gba_build}/runtime.bin -DOUTPUT=gba_runtime_image.c
          -DNAME=gba_runtime_image -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS gba_runtime ${gba_build}/runtime.bin ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
target_sources(export PRIVATE gba_runtime_image.c)

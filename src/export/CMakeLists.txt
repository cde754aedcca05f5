# The exporters of all targets: one sub-folder each. They may use nothing but libc.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(exporters STATIC rom.c ${sources})
target_link_libraries(exporters PUBLIC pack runtime)

# The runtimes are cross-compiled now and embedded, so that authors need no toolchain.
include(ExternalProject)

# Builds platform/`platform` with cmake/`toolchain`-toolchain.cmake, and embeds each file that is
# named after PRODUCTS as the C array that is named in the same position after ARRAYS. The arrays are
# empty if cmake/parts.cmake has not found the compiler `part`.
function(embed_runtime platform part toolchain)
  cmake_parse_arguments(PARSE_ARGV 3 the "" "" "PRODUCTS;ARRAYS")
  if(NOT TESELA_HAS_${part})
    file(CONFIGURE OUTPUT nothing CONTENT "")
    list(TRANSFORM the_PRODUCTS REPLACE ".+" ${CMAKE_CURRENT_BINARY_DIR}/nothing)
  elseif(TESELA_RUNTIMES_FROM)
    list(TRANSFORM the_PRODUCTS PREPEND ${TESELA_RUNTIMES_FROM}/${platform}/)
  else()
    list(TRANSFORM the_PRODUCTS PREPEND ${PROJECT_BINARY_DIR}/${platform}/)
    set(project ${platform}_runtime)
    ExternalProject_Add(
      ${project}
      SOURCE_DIR ${PROJECT_SOURCE_DIR}/platform/${platform}
      BINARY_DIR ${PROJECT_BINARY_DIR}/${platform}
      CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/cmake/${toolchain}-toolchain.cmake
                 --log-level=WARNING
      INSTALL_COMMAND ""
      BUILD_ALWAYS ON
      BUILD_BYPRODUCTS ${the_PRODUCTS})
  endif()
  foreach(product array IN ZIP_LISTS the_PRODUCTS the_ARRAYS)
    tesela_embed(exporters ${product} ${array} ${project})
  endforeach()
endfunction()

file(GLOB runtimes CONFIGURE_DEPENDS */runtime.cmake)
foreach(runtime ${runtimes})
  include(${runtime})
endforeach()

# The writers of pictures, sound and C source.
find_package(PNG REQUIRED)
find_package(GIF REQUIRED)
add_library(export STATIC gif.c png.c rooms.c wav.c)
target_link_libraries(export PUBLIC exporters tiled os PNG::PNG GIF::GIF)
# Every header that `tesela tiles` writes begins with these types.
tesela_embed(export ${PROJECT_SOURCE_DIR}/kit/tesela_room.h room_types)

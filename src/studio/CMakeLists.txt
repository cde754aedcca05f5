# The ROM maker, build/maker.html. Its compiler is the library `pack` with all that it links, and
# the writers of ROMs and pages, built again as WebAssembly: so those may use nothing but libc.
# Nothing in it could be sanitized.
if(TESELA_SANITIZE OR NOT TESELA_HAS_WASM)
  return()
endif()

# Adds the C files of a library, and of those that it links, to the list `sources`.
function(gather_sources library)
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(files ${library} SOURCES)
  foreach(file ${files})
    get_filename_component(path ${file} ABSOLUTE BASE_DIR ${folder})
    list(APPEND sources ${path})
  endforeach()
  get_target_property(links ${library} LINK_LIBRARIES)
  foreach(link ${links})
    if(TARGET ${link})
      gather_sources(${link})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES sources)
  set(sources ${sources} PARENT_SCOPE)
endfunction()

set(maker_build ${PROJECT_BINARY_DIR}/maker)
function(list_maker_sources)
  get_target_property(sources export SOURCES)
  list(FILTER sources INCLUDE REGEX "/(fit|gba|nds|page|rom)[^/]*\\.c$")
  list(FILTER sources EXCLUDE REGEX "/export/arduino/")
  gather_sources(pack)
  gather_sources(runtime)
  list(FILTER sources INCLUDE REGEX "\\.c$")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/maker/sources.cmake CONTENT "set(sources \"${sources}\")\n")
endfunction()
# Once every library is known.
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL list_maker_sources)

include(ExternalProject)
ExternalProject_Add(
  maker
  SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/compiler
  BINARY_DIR ${maker_build}
  CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/cmake/wasm-toolchain.cmake --log-level=WARNING
             -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
  INSTALL_COMMAND ""
  BUILD_ALWAYS ON
  DEPENDS export)

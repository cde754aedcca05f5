# The ROM maker, build/maker.html. Its compiler is the library `project` with all that it links, built
# again as WebAssembly. A sanitized build leaves it out, as nothing in it could be sanitized.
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

# Every library is known by now, because this folder comes last in src/CMakeLists.txt.
set(maker_build ${PROJECT_BINARY_DIR}/maker)
set(sources "")
gather_sources(project)
file(CONFIGURE OUTPUT ${maker_build}/sources.cmake CONTENT "set(sources \"${sources}\")\n")

include(ExternalProject)
ExternalProject_Add(
  maker
  SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/compiler
  BINARY_DIR ${maker_build}
  CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/cmake/wasm-toolchain.cmake --log-level=WARNING
             -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
  INSTALL_COMMAND ""
  BUILD_ALWAYS ON
  DEPENDS project)

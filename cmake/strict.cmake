# The language and warnings that every target shares, on the host and on the consoles.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Werror)

# Includes are written from the top of the tree, so each one names its layer.
get_filename_component(TESELA_ROOT ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
include_directories(${TESELA_ROOT})

# A library of every C file in the calling folder.
function(tesela_folder_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

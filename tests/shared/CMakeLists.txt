# Checks on published games, which are not part of the project. Each takes the folder that holds
# them as its argument, so none is registered with CTest.
foreach(name published_pictures mansion_walk map_walks)
  add_executable(${name} ${name}.c)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE gba_lockstep)
endforeach()

add_executable(published_pictures_nds published_pictures.c)
set_target_properties(published_pictures_nds PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                        ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(published_pictures_nds PRIVATE nds_session)

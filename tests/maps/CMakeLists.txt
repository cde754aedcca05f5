add_library(test_atlas STATIC fixtures.c)
target_link_libraries(test_atlas PUBLIC test_support png_decoder export)

find_package(PNG REQUIRED)
tesela_test(test_png_forms test_atlas PNG::PNG)
tesela_test(test_map_files test_atlas tiled)
tesela_test(test_map_pictures test_atlas)
tesela_test(test_map_hardware test_atlas)
tesela_test(test_map_levels test_atlas)
tesela_test(test_map_walks test_atlas)
tesela_test(test_map_scenery test_atlas test_host_game cli)
tesela_test(test_map_damage test_atlas walk pack)

# This one links what `tesela tiles` writes.
set(samples ${CMAKE_CURRENT_SOURCE_DIR}/samples)
file(GLOB sample_files CONFIGURE_DEPENDS ${samples}/*)
add_custom_command(
  OUTPUT samples.c samples.h samples.png
  COMMAND tesela tiles ${samples}/pond.tmx ${samples}/2nd-room.tmj -o samples.c --preview samples.png
  DEPENDS tesela ${sample_files})
tesela_test(test_map_arrays test_atlas)
target_sources(test_map_arrays PRIVATE samples.c)
target_include_directories(test_map_arrays SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
foreach(name test_map_arrays test_map_damage)
  target_compile_definitions(${name} PRIVATE SAMPLES="${samples}" BUILT="${CMAKE_CURRENT_BINARY_DIR}")
endforeach()

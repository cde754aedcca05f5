tesela_test(test_mansion)

add_library(aventura STATIC aventura.c)
target_link_libraries(aventura PUBLIC test_support)

tesela_test(test_aventura aventura)
foreach(console gba nds)
  tesela_test_from(test_aventura_${console} play_aventura.c aventura ${console}_lockstep)
endforeach()

# What runs in a browser cannot be sanitized.
if(NOT TESELA_SANITIZE)
  find_program(NODE node REQUIRED)
  add_test(NAME test_aventura_web COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/test_aventura_web.js
                                          ${PROJECT_BINARY_DIR})
endif()

add_library(overworld_walkthrough STATIC walkthrough.c)
target_link_libraries(overworld_walkthrough PUBLIC test_support solver)

tesela_test_from(test_overworld_gba play_overworld.c overworld_walkthrough gba_lockstep
                 gba_audio_capture)
# A ROM cannot be sanitized, and the GBA's walkthrough and test_nds_worlds
# already cover the host's side.
if(NOT TESELA_SANITIZE)
  tesela_test_from(test_overworld_nds play_overworld.c overworld_walkthrough nds_lockstep
                   nds_audio_capture)
endif()

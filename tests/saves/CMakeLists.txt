add_library(save_fixtures STATIC fixtures.c power_cut_game.c)
target_link_libraries(save_fixtures PUBLIC test_host_game)

foreach(console gba nds)
  tesela_test_from(test_${console}_saves test_console_saves.c save_fixtures ${console}_lockstep)
  target_sources(test_${console}_saves PRIVATE ${console}_chip.c)
endforeach()
set_source_files_properties(nds_chip.c PROPERTIES COMPILE_DEFINITIONS _DEFAULT_SOURCE)
tesela_test(test_desktop_saves save_fixtures cli)
tesela_test(test_eeprom_fixture arduino_machine)

# What runs in a browser cannot be sanitized.
if(NOT TESELA_SANITIZE)
  find_program(NODE node REQUIRED)
  add_test(NAME test_web_saves COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/test_web_saves.js
                                       ${PROJECT_BINARY_DIR})
endif()

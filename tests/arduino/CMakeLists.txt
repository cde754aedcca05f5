add_library(arduino_machine STATIC sample_world.c machine.c ${TESELA_ROOT}/platform/arduino/master/font.c)
target_link_libraries(arduino_machine PUBLIC simulator test_atlas m)
# The tests read the firmware's notices with its own letters.
target_compile_definitions(arduino_machine PRIVATE __flash=)

tesela_test(test_arduino_build arduino_machine)

# These test the firmwares, which cannot be sanitized. The other tests take the exporter and the
# simulator's models through the sanitizers.
if(NOT TESELA_SANITIZE)
  tesela_test(test_arduino_faults arduino_machine)
  tesela_test(test_arduino_play arduino_machine)
  tesela_test(test_arduino_saves arduino_machine)
  tesela_test(test_arduino_updates arduino_machine)
  tesela_test(test_arduino_walkthrough arduino_machine overworld_walkthrough cli)
  target_sources(test_arduino_walkthrough PRIVATE game_pack.c song_checker.c)
endif()

set(checks world/lookup.c world/view.c world/hero.c game/saves/slots.c game/saves/storage.c)
list(TRANSFORM checks PREPEND ${TESELA_ROOT}/runtime/)
list(APPEND checks ${CMAKE_CURRENT_SOURCE_DIR}/shared_checks.c)
add_custom_command(
  OUTPUT checks.hex
  COMMAND avr-gcc -mmcu=atmega328p -std=gnu11 -Os -I${TESELA_ROOT} ${checks} -o checks.elf
  COMMAND avr-objcopy -O ihex -j .text -j .data checks.elf checks.hex
  DEPENDS ${checks} runtime)
tesela_test(test_shared_code simulator)
target_sources(test_shared_code PRIVATE ${checks} checks.hex)
target_compile_definitions(test_shared_code PRIVATE CHECKS_HEX="${CMAKE_CURRENT_BINARY_DIR}/checks.hex")

add_subdirectory(slave)
add_subdirectory(bench)

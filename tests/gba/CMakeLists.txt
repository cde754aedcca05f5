find_library(MGBA_LIBRARY mgba REQUIRED)
add_library(gba_emulator STATIC emulator.c)
target_link_libraries(gba_emulator PUBLIC base ${MGBA_LIBRARY})
target_compile_definitions(gba_emulator PUBLIC EMULATOR_HEADER="tests/gba/emulator.h")

add_executable(on-gba on_gba.c)
target_link_libraries(on-gba PRIVATE target_replay gba_emulator)

tesela_test(test_gba_build gba_session)
tesela_test(test_gba_picture gba_session test_host_game)
tesela_test(test_gba_play gba_session)

tesela_test(test_gba_art gba_lockstep)
tesela_test(test_gba_scenery gba_lockstep)
tesela_test(test_gba_stack gba_lockstep)

find_library(MGBA_LIBRARY mgba REQUIRED)
add_library(emulator STATIC emulator.c)
target_link_libraries(emulator PUBLIC base ${MGBA_LIBRARY})

add_executable(on-gba on_gba.c)
target_link_libraries(on-gba PRIVATE replay_elsewhere emulator)

find_package(PNG REQUIRED)
add_library(gba_session STATIC session.c yard.c)
target_link_libraries(gba_session PUBLIC emulator test_support PNG::PNG)

tesela_test(test_gba_build gba_session)
tesela_test(test_gba_picture gba_session play_console)
tesela_test(test_gba_play gba_session)

find_package(ZLIB REQUIRED)
add_library(gba_twin STATIC twin.c fair.c)
target_link_libraries(gba_twin PUBLIC gba_session play_console export ZLIB::ZLIB)

tesela_test(test_gba_art gba_twin)
tesela_test(test_gba_scenery gba_twin test_atlas)
tesela_test(test_gba_games gba_twin solver)

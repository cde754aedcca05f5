add_library(listening STATIC listen.c scores.c)
target_link_libraries(listening PUBLIC gba_session m)

tesela_test(test_songs listening test_recordings)
tesela_test(test_song_errors listening)
tesela_test(test_midi listening)
tesela_test(test_damaged_songs listening pack runtime)
tesela_test(test_gba_sound listening)
tesela_test(test_gba_unbroken listening gba_twin test_atlas)
tesela_test(test_gba_switches listening)

add_executable(sound-cost sound_cost.c)
target_link_libraries(sound-cost PRIVATE listening)

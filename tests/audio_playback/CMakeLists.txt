# Tests of songs and of how they and effects sound, from `tesela audio` and on emulated consoles.
add_library(gba_audio_capture STATIC audio_capture.c music_files.c)
target_link_libraries(gba_audio_capture PUBLIC gba_session m)
add_library(nds_audio_capture STATIC audio_capture.c music_files.c)
target_link_libraries(nds_audio_capture PUBLIC nds_session m)

tesela_test(test_songs gba_audio_capture test_recordings)
tesela_test(test_song_errors gba_audio_capture)
tesela_test(test_midi gba_audio_capture)
tesela_test(test_damaged_songs gba_audio_capture pack runtime)
tesela_test(test_gba_sound gba_audio_capture)
tesela_test(test_gba_no_dropouts gba_audio_capture gba_lockstep test_atlas)
tesela_test(test_gba_switches gba_audio_capture)

add_executable(sound-cost sound_cost.c)
target_link_libraries(sound-cost PRIVATE gba_audio_capture)

# Tests of turning WAV files, tracker modules and sound seeds into samples.
add_executable(print_clip print_clip.c)
target_link_libraries(print_clip PRIVATE cli)

add_library(test_recordings STATIC measure.c fixture_game.c fixture_module.c fixture_wav.c)
target_link_libraries(test_recordings PUBLIC test_support decoders m)

tesela_test(test_seeds test_recordings)
tesela_test(test_wavs test_recordings)
tesela_test(test_modules test_recordings)
tesela_test(test_damaged_recordings test_recordings)
tesela_test(test_named_files test_recordings)
tesela_test(test_music_lines test_recordings lang)

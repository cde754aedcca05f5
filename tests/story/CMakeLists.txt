find_package(PNG REQUIRED)
tesela_test(test_level_list play_console)
tesela_test(test_story_pictures play_console gba_session PNG::PNG)

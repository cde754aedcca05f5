add_library(test_folders STATIC folders.c)
target_link_libraries(test_folders PUBLIC test_source)

tesela_test(test_resaved_games test_folders)
tesela_test(test_safe_output test_folders)
tesela_test(test_untrusted_games test_folders)
tesela_test(test_unpacking test_folders)

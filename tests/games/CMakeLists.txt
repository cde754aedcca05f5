tesela_test(test_mansion)

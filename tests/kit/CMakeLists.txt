tesela_test(test_map_stream)
target_sources(test_map_stream PRIVATE ${PROJECT_SOURCE_DIR}/kit/map_stream.c)

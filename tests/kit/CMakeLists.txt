tesela_test(test_map_stream)
target_sources(test_map_stream PRIVATE ${PROJECT_SOURCE_DIR}/kit/map_stream.c)

tesela_test(test_rooms_example gba_session)
add_dependencies(test_rooms_example rooms)
target_compile_definitions(
  test_rooms_example PRIVATE ROOMS_SOURCE="${PROJECT_SOURCE_DIR}/examples/rooms"
                             ROOMS_ROM="${PROJECT_BINARY_DIR}/rooms/rooms.gba")

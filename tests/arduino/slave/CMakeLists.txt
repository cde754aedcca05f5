add_library(slave_fixture STATIC cards.c fixture.c ${TESELA_ROOT}/platform/fat/fat.c)
target_link_libraries(slave_fixture PUBLIC simulator cli test_support m)
set(runtimes $<IF:$<BOOL:${TESELA_RUNTIMES_FROM}>,${TESELA_RUNTIMES_FROM},${PROJECT_BINARY_DIR}>)
target_compile_definitions(slave_fixture PRIVATE SLAVE_HEX="${runtimes}/arduino/slave.hex")

tesela_test(test_fat slave_fixture)
tesela_test(test_slave_files slave_fixture)
tesela_test(test_slave_songs slave_fixture gba_audio_capture)

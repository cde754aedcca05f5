# libFuzzer programs, which scripts/fuzz builds and runs. Other builds only compile them.
add_library(fuzz_harness STATIC harness.c)
target_link_libraries(fuzz_harness PUBLIC cli)

function(fuzzer name)
  add_library(fuzz_${name}_code OBJECT ${ARGN})
  if(TESELA_FUZZ)
    add_executable(fuzz-${name} $<TARGET_OBJECTS:fuzz_${name}_code>)
    target_link_libraries(fuzz-${name} PRIVATE fuzz_harness)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  endif()
endfunction()

fuzzer(game game.c)
fuzzer(map map.c)
fuzzer(song song.c)
fuzzer(save save.c)
fuzzer(fat fat.c ${PROJECT_SOURCE_DIR}/platform/fat/fat.c
       ${PROJECT_SOURCE_DIR}/platform/nds/saves/save_file.c)

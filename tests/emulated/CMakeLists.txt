# The harness and the tests that suit any console. They are compiled once for each.
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

foreach(console gba nds)
  add_library(${console}_session STATIC session.c crate_game.c)
  target_link_libraries(${console}_session PUBLIC ${console}_emulator test_support PNG::PNG)

  add_library(${console}_lockstep STATIC lockstep.c animated_game.c noise_map.c)
  target_link_libraries(${console}_lockstep PUBLIC ${console}_session test_host_game test_atlas
                                                   export ZLIB::ZLIB)

  tesela_test_from(test_${console}_games test_games.c ${console}_lockstep solver)
endforeach()

find_program(NODE node REQUIRED)

add_executable(on-web on_web.c)
target_link_libraries(on-web PRIVATE target_replay)
target_compile_definitions(on-web PRIVATE NODE="${NODE}"
                                          REPLAY_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/replay.js")

tesela_test(test_web_build)
tesela_test(test_web_games solver)

# What runs in a browser cannot be sanitized.
if(NOT TESELA_SANITIZE)
  foreach(name test_game_page test_maker test_web_pictures)
    add_test(NAME ${name} COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.js ${PROJECT_BINARY_DIR})
  endforeach()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(cli STATIC ${sources})
target_link_libraries(cli PUBLIC project_native export solver)

tesela_embed(cli ${PROJECT_SOURCE_DIR}/games/starter/game.txt starter_game)

add_executable(tesela main.c)
target_link_libraries(tesela PRIVATE cli)
target_compile_definitions(tesela PRIVATE TESELA_VERSION="${PROJECT_VERSION}")

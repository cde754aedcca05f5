find_program(NODE node REQUIRED)
set(command ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/test_exactness.js)
file(GLOB files CONFIGURE_DEPENDS games/*.txt)
set(huge_boards ${CMAKE_CURRENT_SOURCE_DIR}/games/huge_boards.txt)
list(REMOVE_ITEM files ${huge_boards})

add_test(NAME test_exactness COMMAND ${command} $<TARGET_FILE:tesela> ${files})
# Printing these boards after every move would take far longer than playing them.
add_test(NAME test_exactness_huge COMMAND ${command} --no-trace $<TARGET_FILE:tesela> ${huge_boards})

# The GBA runs the engine with words of 32 bits. Its ROM cannot be sanitized.
if(NOT TESELA_SANITIZE)
  add_test(NAME test_exactness_gba
           COMMAND ${command} --no-trace --every 9 $<TARGET_FILE:on-gba> ${files})
endif()

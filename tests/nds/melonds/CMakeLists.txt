# Tests in melonDS, which is no part of the project (docs/nds.md). Without it, their C is only
# compiled.
set(TESELA_MELONDS "" CACHE PATH "melonDS's source, with its core built in the folder build there")

add_library(melonds_tests OBJECT test_melonds_saves.c)
add_library(melonds_emulator OBJECT emulator.c)
target_link_libraries(melonds_tests PRIVATE nds_lockstep)
if(NOT TESELA_MELONDS)
  return()
endif()

enable_language(CXX)
add_library(melonds_core STATIC core.cpp $<TARGET_OBJECTS:melonds_emulator>)
set_target_properties(melonds_core PROPERTIES CXX_STANDARD 17 COMPILE_OPTIONS "-Wall;-Wextra;-Werror")
# melonDS's structs have other fields if it was built with its recompiler or its debugger.
target_include_directories(melonds_core SYSTEM PRIVATE ${TESELA_MELONDS}/src)
target_link_libraries(melonds_core PUBLIC export ${TESELA_MELONDS}/build/src/libcore.a
                                          ${TESELA_MELONDS}/build/src/teakra/src/libteakra.a)

find_package(PNG REQUIRED)
set(emulated ${TESELA_ROOT}/tests/emulated)
add_library(melonds_lockstep STATIC ${emulated}/session.c ${emulated}/lockstep.c)
target_compile_definitions(melonds_lockstep PUBLIC EMULATOR_HEADER="tests/nds/emulator.h")
target_link_libraries(melonds_lockstep PUBLIC melonds_core save_fixtures solver PNG::PNG)

tesela_test_from(test_melonds_saves $<TARGET_OBJECTS:melonds_tests> melonds_lockstep)
tesela_test_from(test_melonds_flash_cart $<TARGET_OBJECTS:flash_cart_tests> melonds_lockstep)
tesela_test_from(test_melonds_games ${emulated}/test_games.c melonds_lockstep)
tesela_test_from(test_melonds_aventura ${TESELA_ROOT}/tests/games/play_aventura.c aventura
                 melonds_lockstep)

find_library(MGBA_LIBRARY mgba REQUIRED)
add_library(emulator STATIC emulator.c)
target_link_libraries(emulator PUBLIC base ${MGBA_LIBRARY})

add_executable(on-gba on_gba.c)
target_link_libraries(on-gba PRIVATE cli emulator)

find_path(LIBRETRO_HEADERS libretro.h PATH_SUFFIXES libretro-common REQUIRED)
find_library(DESMUME_CORE desmume_libretro.so PATH_SUFFIXES libretro REQUIRED)
add_library(desmume SHARED IMPORTED GLOBAL)
set_target_properties(desmume PROPERTIES IMPORTED_LOCATION ${DESMUME_CORE})
add_library(nds_emulator STATIC emulator.c)
target_include_directories(nds_emulator SYSTEM PRIVATE ${LIBRETRO_HEADERS})
target_compile_definitions(nds_emulator PRIVATE _GNU_SOURCE)
target_link_libraries(nds_emulator PUBLIC base export desmume)
target_compile_definitions(nds_emulator PUBLIC EMULATOR_HEADER="tests/nds/emulator.h")

add_executable(on-nds on_nds.c)
target_link_libraries(on-nds PRIVATE target_replay nds_emulator)

tesela_test(test_nds_picture nds_lockstep)
tesela_test(test_nds_play nds_lockstep)
tesela_test(test_nds_sound nds_audio_capture)

# The code that saves is portable, so it is also tested on the host.
file(GLOB saving_sources CONFIGURE_DEPENDS ${TESELA_ROOT}/platform/nds/saves/*.c)
add_library(nds_saving STATIC numbered_saves.c ${saving_sources} ${TESELA_ROOT}/platform/fat/fat.c)
target_link_libraries(nds_saving PUBLIC test_host_game)
tesela_test(test_nds_chips nds_saving)
target_sources(test_nds_chips PRIVATE chip_model.c)
tesela_test(test_nds_save_file nds_saving export)

find_program(ARM_GCC arm-none-eabi-gcc REQUIRED)
set(driver ${CMAKE_CURRENT_BINARY_DIR}/test.dldi)
add_custom_command(
  OUTPUT ${driver}
  COMMAND ${ARM_GCC} -nostdlib -Wl,-Ttext=0xBF800000 ${CMAKE_CURRENT_SOURCE_DIR}/dldi_driver.s -o
          test.elf
  COMMAND arm-none-eabi-objcopy -O binary test.elf ${driver}
  DEPENDS dldi_driver.s)
add_library(flash_cart_tests OBJECT test_nds_flash_cart.c flash_cart.c ${driver})
target_compile_definitions(flash_cart_tests PRIVATE DLDI_DRIVER="${driver}")
target_link_libraries(flash_cart_tests PRIVATE nds_session)
tesela_test_from(test_nds_flash_cart $<TARGET_OBJECTS:flash_cart_tests> save_fixtures nds_session)

add_subdirectory(melonds)

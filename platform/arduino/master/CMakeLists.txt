file(GLOB drivers CONFIGURE_DEPENDS drivers/*.c)
set(shared world/lookup.c world/view.c world/hero.c game/saves/slots.c game/saves/storage.c)
list(TRANSFORM shared PREPEND ${TESELA_ROOT}/runtime/)
arduino_firmware(master ${drivers} ${shared})

# Nearly all of a frame's time is spent here.
set_source_files_properties(scene.c world_cache.c drivers/sram.c drivers/keypad.c
                            ${TESELA_ROOT}/runtime/world/lookup.c PROPERTIES COMPILE_OPTIONS -O2)

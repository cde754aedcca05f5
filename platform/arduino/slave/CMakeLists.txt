arduino_firmware(slave ${TESELA_ROOT}/runtime/audio/sequencer.c ${TESELA_ROOT}/platform/fat/fat.c)

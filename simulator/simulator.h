// The Arduino handheld, simulated. It runs both real firmwares, on boards whose parts follow their
// data sheets to the cycle. Time passes only in simulator_run(), and a run can be repeated exactly.
//
//     keypad, display, SRAM -- master -- I2C -- slave -- card, VS1053
//
// Beyond these functions, callers use the members:
//
//     violations.text                       null unless a real part would have failed
//     master.frame_count, master.watcher    completed frames
//     master.eeprom.bytes, .writes
//     master.keypad.faults                  noise on the ladders
//     slave.synth.log                       timed MIDI bytes and messages, and the keys down
//     i2c.wire.one_in, slave.card.wire.one_in    flipped bits
//     chip_spare_ram(&master.chip), master.chip.flash_used, and the same for the slave
//     image.bytes                           the card, which may be damaged in place
#pragma once

#include "simulator/boards.h"

typedef struct {
    const char *folder; // from `tesela build --target arduino`; supplies any null path below
    const char *master_hex;
    const char *slave_hex;
    const char *card; // an image, or a folder of files
    CardModel card_model;
} SimulatorSetup;

typedef struct {
    ViolationLog violations;
    const char *problem; // why it could not be opened, or null
    Cycles now;
    bool is_on;
    bool has_slave;
    CardImage image;
    CardModel card_model;
    I2c i2c;
    MasterBoard master;
    SlaveBoard slave;
} Simulator;

// Returns a machine that has just been switched on, unless it has a `problem`. Close it in either
// case.
Simulator *simulator_open(SimulatorSetup setup);
void simulator_close(Simulator *simulator);

void simulator_run(Simulator *simulator, double seconds);
// Stops within 0.1 ms after the next frame. Returns false if none came in time.
bool simulator_run_to_frame(Simulator *simulator, double max_seconds);
double simulator_seconds(const Simulator *simulator);

// Sets which keys are down, as the KEY_ bits of platform/arduino/ladder.h.
void simulator_hold_keys(Simulator *simulator, uint32_t keys);
// 0xRRGGBB, in rows from the top.
void simulator_picture(const Simulator *simulator, uint32_t pixels[SCREEN_PIXELS]);

void simulator_set_power(Simulator *simulator, bool is_on);
// Unplugging the slave cuts its power, and that of its card and its VS1053.
void simulator_plug_slave(Simulator *simulator, bool is_in);
void simulator_plug_card(Simulator *simulator, bool is_in);
// Puts in another card, given as in SimulatorSetup. Returns null, or an error message.
const char *simulator_change_card(Simulator *simulator, const char *path);

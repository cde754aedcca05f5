// Plays a file's messages as a General MIDI synthesiser would, and writes down the outcome: the
// pedal becomes longer notes, expression becomes volume, and bends are put on one scale.
#include "src/assets/music/midi.h"

#include <math.h>

#include "src/assets/music/instruments.h"

#define SHORTEST_SECONDS 0.25

enum {
    DATA_ENTRY = 6,
    EXPRESSION = 11,
    FINE_DATA_ENTRY = 38,
    SUSTAIN_PEDAL = 64,
    FINE_UNREGISTERED_PARAMETER = 98,
    UNREGISTERED_PARAMETER = 99,
    FINE_PARAMETER = 100,
    PARAMETER = 101,
    RESET_CONTROLLERS = 121,
    FIRST_VOLUME = 100,
    FIRST_BEND_RANGE = 2,
    PEDAL_DOWN = 64,
    NO_PARAMETER = 127,
};

typedef enum {
    KEY_UP,
    KEY_DOWN,
    KEY_PEDALLED,
} KeyState;

typedef struct {
    uint32_t number;
    uint8_t controllers[MIDI_KEYS];
    uint8_t keys[MIDI_KEYS]; // KeyState
    uint8_t program;
    double bend; // from -1 to 1
    double bend_range;
} Channel;

typedef struct {
    Song *song;
    double time;
    Channel channels[MIDI_CHANNELS];
    uint16_t instruments[MIDI_KEYS]; // by program: a number plus 1, or 0 until it is used
} Player;

static void write_volume(Player *player, const Channel *channel) {
    const double loudness = channel->controllers[MIDI_VOLUME] * channel->controllers[EXPRESSION] /
                            (double)(MIDI_LOUDEST * MIDI_LOUDEST);
    song_add_volume(player->song, player->time, channel->number, loudness * loudness);
}

static void write_bend(Player *player, const Channel *channel) {
    song_add_bend(player->song, player->time, channel->number, channel->bend * channel->bend_range);
}

static void press(Player *player, Channel *channel, uint8_t key, uint8_t velocity) {
    Song *song = player->song;
    if (channel->number == MIDI_DRUM_CHANNEL) {
        song_add_drum(song, player->time, key, velocity);
        return;
    }
    uint16_t *instrument = &player->instruments[channel->program];
    if (*instrument == 0) {
        *instrument = song_add_instrument(song, program_instrument(channel->program, song->arena));
        ++*instrument;
    }
    song_add_program(song, player->time, channel->number, (uint8_t)(*instrument - 1));
    song_add(song, player->time, MIDI_NOTE_ON, channel->number, key, velocity);
    channel->keys[key] = KEY_DOWN;
}

static void lift(Player *player, Channel *channel, uint32_t key) {
    if (channel->keys[key] == KEY_UP) {
        return;
    }
    channel->keys[key] = channel->controllers[SUSTAIN_PEDAL] >= PEDAL_DOWN ? KEY_PEDALLED : KEY_UP;
    if (channel->keys[key] == KEY_UP) {
        song_add(player->song, player->time, MIDI_NOTE_OFF, channel->number, key, 0);
    }
}

static void lift_all(Player *player, Channel *channel, KeyState state) {
    for (uint32_t key = 0; key < MIDI_KEYS; key++) {
        if (channel->keys[key] == state) {
            lift(player, channel, key);
        }
    }
}

static void reset_controllers(Player *player, Channel *channel) {
    channel->controllers[EXPRESSION] = MIDI_LOUDEST;
    channel->controllers[SUSTAIN_PEDAL] = 0;
    channel->controllers[PARAMETER] = channel->controllers[FINE_PARAMETER] = NO_PARAMETER;
    channel->bend = 0;
    write_volume(player, channel);
    write_bend(player, channel);
    lift_all(player, channel, KEY_PEDALLED);
}

static void control(Player *player, Channel *channel, uint8_t controller, uint8_t value) {
    uint8_t *controllers = channel->controllers;
    controllers[controller] = value;
    const bool sets_bend_range = controllers[PARAMETER] == 0 && controllers[FINE_PARAMETER] == 0;
    if (controller == MIDI_VOLUME || controller == EXPRESSION) {
        write_volume(player, channel);
    } else if (controller == SUSTAIN_PEDAL) {
        lift_all(player, channel, KEY_PEDALLED);
    } else if (controller == DATA_ENTRY && sets_bend_range) {
        channel->bend_range = value;
    } else if (controller == FINE_DATA_ENTRY && sets_bend_range) {
        channel->bend_range = floor(channel->bend_range) + value / 100.0;
    } else if (controller == UNREGISTERED_PARAMETER || controller == FINE_UNREGISTERED_PARAMETER) {
        controllers[PARAMETER] = NO_PARAMETER;
    } else if (controller == RESET_CONTROLLERS) {
        reset_controllers(player, channel);
    } else if (controller == MIDI_ALL_SOUND_OFF) {
        song_add(player->song, player->time, MIDI_CONTROL, channel->number, controller, 0);
    } else if (controller >= MIDI_ALL_NOTES_OFF) { // so do the changes of mode
        lift_all(player, channel, KEY_DOWN);
    }
}

static void play(Player *player, const SongEvent *message) {
    Channel *channel = &player->channels[event_channel(message)];
    const uint32_t kind = event_kind(message);
    player->time = message->time;
    if (kind == MIDI_NOTE_ON && message->second > 0) {
        press(player, channel, message->first, message->second);
    } else if (kind == MIDI_NOTE_ON || kind == MIDI_NOTE_OFF) {
        lift(player, channel, message->first);
    } else if (kind == MIDI_CONTROL) {
        control(player, channel, message->first, message->second);
    } else if (kind == MIDI_PROGRAM) {
        channel->program = message->first;
    } else if (kind == MIDI_BEND && channel->number != MIDI_DRUM_CHANNEL) {
        channel->bend = (message->second * 128.0 + message->first) / MIDI_NO_BEND - 1;
        write_bend(player, channel);
    }
}

const char *midi_compile(const File *file, Song *song) {
    MidiFile midi;
    const char *problem = midi_file_read(file, song->arena, &midi);
    if (problem) {
        return problem;
    }
    Player player = {.song = song};
    for (uint32_t i = 0; i < MIDI_CHANNELS; i++) {
        player.channels[i] = (Channel){
            .number = i, .controllers[MIDI_VOLUME] = FIRST_VOLUME, .bend_range = FIRST_BEND_RANGE};
        reset_controllers(&player, &player.channels[i]);
    }
    for (uint32_t i = 0; i < midi.messages.count; i++) {
        play(&player, &midi.messages.items[i]);
    }
    player.time = song->seconds = fmax(midi.seconds, SHORTEST_SECONDS);
    for (Channel *channel = player.channels; channel < player.channels + MIDI_CHANNELS; channel++) {
        control(&player, channel, SUSTAIN_PEDAL, 0);
        lift_all(&player, channel, KEY_DOWN);
    }
    song->loops = true;
    song->loudness = 1;
    return song->instruments.count > 0 ? NULL : "the MIDI file has no notes";
}

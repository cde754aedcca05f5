// Compiles a Standard MIDI File in two passes. The first parses it: all tracks are read into one
// list, which is sorted by tick, and tempo changes then turn ticks into seconds. Reading past the
// end of a chunk gives zeros, and is reported once the event has been read. The second pass plays
// that list.
#include <math.h>
#include <stdlib.h>

#include "src/assets/file_name.h"
#include "src/assets/music/instruments.h"
#include "src/assets/sound/sound_file.h"

enum {
    CHUNK_HEADER_BYTES = 8,
    HEADER_BYTES = 6,
    RIFF_WRAPPER_BYTES = 20,
    MAX_NUMBER_BYTES = 4,
    FIRST_STATUS = 0x80,
    CHANNEL_PRESSURE = 0xD0,
    SYSTEM_EXCLUSIVE = 0xF0,
    ESCAPE = 0xF7,
    META = 0xFF,
    META_END_OF_TRACK = 0x2F,
    META_TEMPO = 0x51,
    TEMPO_BYTES = 3,
    DEFAULT_TEMPO = 500000, // microseconds a beat
    SMPTE_DIVISION = 0x8000,
};

typedef struct {
    uint64_t tick;
    uint32_t offset;   // in the file
    uint32_t tempo;    // 0 unless it changes the tempo
    SongEvent message; // its status is 0 for other events, which are not played
} TrackEvent;

typedef struct {
    Arena *arena;
    const uint8_t *bytes;
    size_t cursor;
    size_t end;     // of the current chunk
    uint32_t track; // counts from 1
    uint32_t track_count;
    uint32_t division; // the length of a tick, as the header gives it
    uint8_t running_status;
    const char *problem;
    LIST(TrackEvent) events;
    double seconds; // the length of the whole file
} MidiParser;

static bool is_riff_wrapped(const File *file) {
    return file_has_text(file, 0, "RIFF") && file_has_text(file, 8, "RMID");
}

bool is_midi_file(const File *file) {
    return file_has_text(file, 0, "MThd") || is_riff_wrapped(file) ||
           has_extension(file->path, "mid midi");
}

static void report_error(MidiParser *parser, size_t offset, const char *what) {
    if (!parser->problem) {
        const char *track =
            parser->track ? arena_format(parser->arena, ", in track %u", parser->track) : "";
        parser->problem = arena_format(parser->arena, "at byte %zu%s: %s", offset, track, what);
    }
}

static uint32_t read_big_endian(MidiParser *parser, uint32_t count) {
    uint32_t value = 0;
    for (; count > 0; count--, parser->cursor++) {
        value = value << 8 | (parser->cursor < parser->end ? parser->bytes[parser->cursor] : 0U);
    }
    return value;
}

static uint32_t read_variable_length(MidiParser *parser) {
    uint32_t value = 0;
    for (uint32_t i = 0; i < MAX_NUMBER_BYTES; i++) {
        const uint32_t byte = read_big_endian(parser, 1);
        value = value << 7 | (byte & 0x7F);
        if (byte < 0x80) {
            return value;
        }
    }
    report_error(parser, parser->cursor - MAX_NUMBER_BYTES,
                 "a time or a length has more than 4 bytes");
    return 0;
}

// ---- Tracks ----

static uint8_t read_data(MidiParser *parser) {
    const uint32_t byte = read_big_endian(parser, 1);
    if (byte >= FIRST_STATUS) {
        report_error(
            parser, parser->cursor - 1,
            arena_format(parser->arena, "a message has the value 0x%02X, above 0x7F", byte));
    }
    return (uint8_t)byte;
}

static SongEvent read_message(MidiParser *parser, uint8_t status) {
    if (status < FIRST_STATUS) {
        parser->cursor--;
        status = parser->running_status;
    }
    if (status == 0) {
        report_error(parser, parser->cursor,
                     "data comes before any message that it could belong to");
    }
    parser->running_status = status;
    SongEvent message = {.status = status, .first = read_data(parser)};
    if (event_kind(&message) != MIDI_PROGRAM && event_kind(&message) != CHANNEL_PRESSURE) {
        message.second = read_data(parser);
    }
    return message;
}

// Returns false at the end of the track.
static bool read_meta(MidiParser *parser, TrackEvent *event) {
    const uint32_t type = read_big_endian(parser, 1);
    const uint32_t length = read_variable_length(parser);
    const size_t end = parser->cursor + length;
    if (type == META_TEMPO && end <= parser->end) {
        event->tempo = length >= TEMPO_BYTES ? read_big_endian(parser, TEMPO_BYTES) : 0;
        if (event->tempo == 0) {
            report_error(parser, event->offset, "a change of tempo gives no length for a beat");
        }
    }
    parser->cursor = end;
    return type != META_END_OF_TRACK;
}

static bool read_event(MidiParser *parser, TrackEvent *event) {
    const uint8_t status = (uint8_t)read_big_endian(parser, 1);
    if (parser->cursor > parser->end) {
        return false;
    }
    if (status == META) {
        return read_meta(parser, event);
    }
    if (status == SYSTEM_EXCLUSIVE || status == ESCAPE) {
        const uint32_t length = read_variable_length(parser);
        parser->cursor += length;
    } else if (status > SYSTEM_EXCLUSIVE) {
        report_error(parser, parser->cursor - 1,
                     arena_format(parser->arena, "0x%02X starts no event of a MIDI file", status));
    } else {
        event->message = read_message(parser, status);
    }
    return true;
}

static void read_track(MidiParser *parser) {
    uint64_t tick = 0;
    parser->running_status = 0;
    for (bool has_more = true; has_more && parser->cursor < parser->end && !parser->problem;) {
        TrackEvent event = {.offset = (uint32_t)parser->cursor};
        event.tick = tick += read_variable_length(parser);
        has_more = read_event(parser, &event);
        if (parser->cursor > parser->end) {
            report_error(parser, event.offset, "the track ends in the middle of an event");
        } else if (parser->events.count == MAX_SONG_EVENTS) {
            report_error(parser, event.offset, "the file passes the limit of a million events");
        }
        LIST_PUSH(parser->arena, &parser->events, event);
    }
}

// ---- The file ----

// Moves into the chunk that starts where the last one ended.
static bool open_chunk(MidiParser *parser, const File *file) {
    const size_t start = parser->end;
    parser->cursor = start + 4;
    parser->end = file->size;
    const size_t length = read_big_endian(parser, 4);
    if (parser->cursor > file->size) {
        report_error(parser, file->size, "the file is cut off where a chunk should start");
    } else if (length > file->size - parser->cursor) {
        report_error(parser, start,
                     arena_format(parser->arena,
                                  "the file is cut off: a chunk of %zu bytes has only %zu", length,
                                  file->size - parser->cursor));
    } else {
        parser->end = parser->cursor + length;
    }
    return !parser->problem;
}

static void read_header(MidiParser *parser, const File *file) {
    const size_t start = parser->end = is_riff_wrapped(file) ? RIFF_WRAPPER_BYTES : 0;
    if (!file_has_text(file, start, "MThd")) {
        report_error(parser, start, "this is not a MIDI file, which starts with 'MThd'");
    } else if (open_chunk(parser, file) && parser->end - parser->cursor < HEADER_BYTES) {
        report_error(parser, start + 4, "the header is shorter than 6 bytes");
    }
    const uint32_t type = read_big_endian(parser, 2);
    parser->track_count = read_big_endian(parser, 2);
    parser->division = read_big_endian(parser, 2);
    if (type > 1) {
        report_error(
            parser, start + CHUNK_HEADER_BYTES,
            arena_format(parser->arena, "the file is of type %u; save it as type 0 or 1", type));
    } else if ((parser->division & (parser->division & SMPTE_DIVISION ? 0xFFU : 0xFFFFU)) == 0) {
        report_error(parser, parser->cursor - 2, "the header gives no length for a tick");
    }
}

static void read_tracks(MidiParser *parser, const File *file) {
    for (parser->track = 1; parser->track <= parser->track_count && !parser->problem;) {
        const bool is_track = file_has_text(file, parser->end, "MTrk");
        if (open_chunk(parser, file) && is_track) {
            read_track(parser);
            parser->track++;
        }
    }
}

static int by_tick_then_offset(const void *left, const void *right) {
    const TrackEvent *a = left;
    const TrackEvent *b = right;
    if (a->tick != b->tick) {
        return a->tick < b->tick ? -1 : 1;
    }
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static double seconds_per_tick(uint32_t division, uint32_t tempo) {
    if (!(division & SMPTE_DIVISION)) {
        return tempo / 1e6 / division;
    }
    const uint32_t frames = 256 - (division >> 8);
    return 1 / ((frames == 29 ? 30 / 1.001 : frames) * (division & 0xFF));
}

static void convert_ticks_to_seconds(MidiParser *parser) {
    qsort(parser->events.items, parser->events.count, sizeof(TrackEvent), by_tick_then_offset);
    uint64_t tick = 0;
    uint32_t tempo = DEFAULT_TEMPO;
    parser->track = 0;
    for (uint32_t i = 0; i < parser->events.count && !parser->problem; i++) {
        TrackEvent *event = &parser->events.items[i];
        parser->seconds += (double)(event->tick - tick) * seconds_per_tick(parser->division, tempo);
        tick = event->tick;
        tempo = event->tempo ? event->tempo : tempo;
        event->message.time = parser->seconds;
        if (parser->seconds > MAX_SONG_SECONDS) {
            report_error(parser, event->offset, "the song passes the limit of 30 minutes");
        }
    }
}

// ---- Playing the messages ----
//
// The messages are played as a General MIDI synthesizer would play them, and the outcome is
// recorded as a Song. The sustain pedal becomes longer notes, expression becomes volume, and all
// bends are put on one scale.

#define MIN_SONG_SECONDS 0.25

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
    DEFAULT_VOLUME = 100,
    DEFAULT_BEND_RANGE = 2,
    PEDAL_DOWN = 64,
    NO_PARAMETER = 127,
};

typedef enum {
    KEY_UP,
    KEY_DOWN,
    KEY_SUSTAINED,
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
    uint16_t instruments[MIDI_KEYS]; // for each program, its index plus 1; or 0 until it is used
} MidiPlayer;

static void write_volume(MidiPlayer *player, const Channel *channel) {
    const double loudness = channel->controllers[MIDI_VOLUME] * channel->controllers[EXPRESSION] /
                            (double)(MIDI_MAX_VOLUME * MIDI_MAX_VOLUME);
    song_add_volume(player->song, player->time, channel->number, loudness * loudness);
}

static void write_bend(MidiPlayer *player, const Channel *channel) {
    song_add_bend(player->song, player->time, channel->number, channel->bend * channel->bend_range);
}

static void note_on(MidiPlayer *player, Channel *channel, uint8_t key, uint8_t velocity) {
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

static void note_off(MidiPlayer *player, Channel *channel, uint32_t key) {
    if (channel->keys[key] == KEY_UP) {
        return;
    }
    channel->keys[key] = channel->controllers[SUSTAIN_PEDAL] >= PEDAL_DOWN ? KEY_SUSTAINED : KEY_UP;
    if (channel->keys[key] == KEY_UP) {
        song_add(player->song, player->time, MIDI_NOTE_OFF, channel->number, key, 0);
    }
}

static void all_notes_off(MidiPlayer *player, Channel *channel, KeyState state) {
    for (uint32_t key = 0; key < MIDI_KEYS; key++) {
        if (channel->keys[key] == state) {
            note_off(player, channel, key);
        }
    }
}

static void reset_controllers(MidiPlayer *player, Channel *channel) {
    channel->controllers[EXPRESSION] = MIDI_MAX_VOLUME;
    channel->controllers[SUSTAIN_PEDAL] = 0;
    channel->controllers[PARAMETER] = channel->controllers[FINE_PARAMETER] = NO_PARAMETER;
    channel->bend = 0;
    write_volume(player, channel);
    write_bend(player, channel);
    all_notes_off(player, channel, KEY_SUSTAINED);
}

static void control_change(MidiPlayer *player, Channel *channel, uint8_t controller,
                           uint8_t value) {
    uint8_t *controllers = channel->controllers;
    controllers[controller] = value;
    const bool sets_bend_range = controllers[PARAMETER] == 0 && controllers[FINE_PARAMETER] == 0;
    if (controller == MIDI_VOLUME || controller == EXPRESSION) {
        write_volume(player, channel);
    } else if (controller == SUSTAIN_PEDAL) {
        all_notes_off(player, channel, KEY_SUSTAINED);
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
        // The mode messages that follow it also end all notes.
    } else if (controller >= MIDI_ALL_NOTES_OFF) {
        all_notes_off(player, channel, KEY_DOWN);
    }
}

static void play_message(MidiPlayer *player, const SongEvent *message) {
    Channel *channel = &player->channels[event_channel(message)];
    const uint32_t kind = event_kind(message);
    player->time = message->time;
    if (kind == MIDI_NOTE_ON && message->second > 0) {
        note_on(player, channel, message->first, message->second);
    } else if (kind == MIDI_NOTE_ON || kind == MIDI_NOTE_OFF) {
        note_off(player, channel, message->first);
    } else if (kind == MIDI_CONTROL) {
        control_change(player, channel, message->first, message->second);
    } else if (kind == MIDI_PROGRAM) {
        channel->program = message->first;
    } else if (kind == MIDI_BEND && channel->number != MIDI_DRUM_CHANNEL) {
        channel->bend = (message->second * 128.0 + message->first) / MIDI_NO_BEND - 1;
        write_bend(player, channel);
    }
}

const char *midi_compile(const File *file, Song *song) {
    MidiParser parser = {.arena = song->arena, .bytes = file->bytes};
    read_header(&parser, file);
    read_tracks(&parser, file);
    if (!parser.problem && parser.events.count > 0) {
        convert_ticks_to_seconds(&parser);
    }
    if (parser.problem) {
        return parser.problem;
    }
    MidiPlayer player = {.song = song};
    for (uint32_t i = 0; i < MIDI_CHANNELS; i++) {
        player.channels[i] = (Channel){.number = i,
                                       .controllers[MIDI_VOLUME] = DEFAULT_VOLUME,
                                       .bend_range = DEFAULT_BEND_RANGE};
        reset_controllers(&player, &player.channels[i]);
    }
    for (uint32_t i = 0; i < parser.events.count; i++) {
        play_message(&player, &parser.events.items[i].message);
    }
    player.time = song->seconds = fmax(parser.seconds, MIN_SONG_SECONDS);
    for (Channel *channel = player.channels; channel < player.channels + MIDI_CHANNELS; channel++) {
        control_change(&player, channel, SUSTAIN_PEDAL, 0);
        all_notes_off(&player, channel, KEY_DOWN);
    }
    song->loops = true;
    song->loudness = 1;
    return song->instruments.count > 0 ? NULL : "the MIDI file has no notes";
}

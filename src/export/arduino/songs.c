// The Arduino plays songs on a General MIDI synthesiser at the end of a slow serial line. Each song
// goes through three steps: its events are converted to General MIDI messages, those are scheduled
// on the line, and the result is written as the blocks of events that the slave chip plays.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "format/arduino_songs.h"
#include "format/audio.h"
#include "runtime/audio/sequencer.h"
#include "runtime/base/integers.h"
#include "src/export/arduino/arduino.h"

#define TICKS_PER_MS (SONG_TICK_RATE / 1000.0)
#define BYTE_TICKS (0.32 * TICKS_PER_MS)
#define MAX_NOTE_DELAY (3.45 * TICKS_PER_MS) // which leaves room for three roundings to ticks
#define MAX_SETTING_DELAY (20 * TICKS_PER_MS)
#define ROUNDING_TICKS 1.0 // half in the pack's times, and half in where a pass starts

enum {
    LOOP_PASSES = 3,
    CONTROLLER_DATA_ENTRY = 6,
    CONTROLLER_PARAMETER_LOW = 100,
    CONTROLLER_PARAMETER_HIGH = 101,
    MIN_BEND_RANGE = 2,
    TICKS_PER_STEP = SONG_TICK_RATE / PACK_ENVELOPE_RATE,
    NEVER = INT32_MAX,
    MIN_SETTING_TICKS = 15, // a glide's steps are 16 apart
    CHANNEL_SHIFT = 26,     // where sort_messages() puts these in `sequence`
    NOTE_STARTED_SHIFT = 30,
    NOTICEABLE_MS = 5,
    MAX_BLOCKS = UINT16_MAX,
};

// Times are in the ticks of songs. A note ends with a MIDI_NOTE_ON that has no velocity, which can
// share its status with the notes around it.
typedef struct {
    MidiMessage message;
    int32_t due_tick;
    int32_t send_tick; // schedule_messages() sets this
    uint32_t sequence; // its place in the order of the song
} TimedMessage;

// The messages that are due in the `loop_ticks` from `loop_start` repeat for ever. One more pass
// through the loop follows them, because what comes next affects when they must be sent.
typedef struct {
    LIST(TimedMessage) messages;
    int32_t loop_start;
    int32_t loop_ticks;    // 0 if the song ends
    uint8_t loop_fraction; // in 256ths of a tick
} MidiSong;

static uint32_t message_kind(MidiMessage message) {
    return message.status & 0xF0U;
}

static uint32_t message_channel(MidiMessage message) {
    return message.status & 0x0FU;
}

static bool message_starts_note(MidiMessage message) {
    return message_kind(message) == MIDI_NOTE_ON && message.second > 0;
}

// ---- Converting to General MIDI ----
// The runtime's sequencer plays the song, and its messages are rewritten for a synthesiser. A
// tracker's column (a solo channel) releases one key before it presses the next, a note ends when
// its envelope has faded, and each channel gets the bend range that it needs. The loop is taken
// from its second pass, which starts in the same state as all later ones.

typedef struct {
    const PackInstrument *instrument;
    bool has_solo;
    uint8_t solo_key;
    int32_t solo_silence_tick;
    int32_t widest_bend;
} Channel;

typedef struct {
    const Pack *pack;
    const PackSong *song;
    Arena *arena;
    Sequencer sequencer;
    uint32_t offset; // into the song's events
    int32_t tick;
    uint32_t loop_passes;
    Channel channels[MIDI_CHANNELS];
    MidiSong midi;
} Converter;

static void add_message(Converter *converter, int32_t tick, uint32_t status, uint8_t first,
                        uint8_t second) {
    MidiSong *midi = &converter->midi;
    const TimedMessage timed = {
        {(uint8_t)status, first, second}, .due_tick = tick, .sequence = midi->messages.count};
    LIST_PUSH(converter->arena, &midi->messages, timed);
}

static uint8_t read_event_byte(void *context) {
    Converter *converter = context;
    return *(const uint8_t *)pack_at(converter->pack,
                                     converter->song->events.at + converter->offset++);
}

// The fraction is left for the slave's own sequencer to add up.
static void go_to_loop(void *context) {
    Converter *converter = context;
    MidiSong *midi = &converter->midi;
    converter->offset = converter->song->loop;
    midi->loop_fraction = converter->sequencer.fraction;
    converter->sequencer.fraction = 0;
    if (++converter->loop_passes == 1) {
        midi->loop_start = converter->tick;
    } else if (converter->loop_passes == 2) {
        midi->loop_ticks = converter->tick - midi->loop_start;
    } else if (converter->loop_passes == LOOP_PASSES) {
        converter->sequencer.is_playing = false;
    }
}

// Returns the tick at which a note that starts now, and is held, has faded to lasting silence.
static int32_t silence_tick(const Converter *converter, const PackInstrument *instrument) {
    const PackEnvelope *volume = &instrument->volume;
    const int16_t *steps = pack_at(converter->pack, volume->steps.at);
    int32_t audible_steps = volume->exit;
    while (audible_steps > 1 && steps[audible_steps - 1] == 0) {
        audible_steps--;
    }
    return audible_steps <= volume->loop ? converter->tick + audible_steps * TICKS_PER_STEP : NEVER;
}

static void end_solo(Converter *converter, uint32_t number, int32_t tick) {
    Channel *channel = &converter->channels[number];
    const int32_t ends = min_i32(channel->solo_silence_tick, tick);
    if (channel->has_solo && ends != NEVER) {
        add_message(converter, ends, MIDI_NOTE_ON | number, channel->solo_key, 0);
    }
    channel->has_solo = false;
}

static void start_solo(Converter *converter, MidiMessage note) {
    Channel *channel = &converter->channels[message_channel(note)];
    end_solo(converter, message_channel(note), converter->tick);
    add_message(converter, converter->tick, note.status, note.first, note.second);
    channel->has_solo = true;
    channel->solo_key = note.first;
    channel->solo_silence_tick = silence_tick(converter, channel->instrument);
}

static int32_t bend_of(MidiMessage message) {
    return (message.second << 7 | message.first) - MIDI_NO_BEND;
}

static void convert_message(Converter *converter, MidiMessage message) {
    const uint32_t kind = message_kind(message);
    const uint32_t number = message_channel(message);
    Channel *channel = &converter->channels[number];
    if (kind == MIDI_CONTROL && message.first != MIDI_VOLUME) {
        end_solo(converter, number, converter->tick);
    } else if (kind == MIDI_BEND) {
        channel->widest_bend = max_i32(channel->widest_bend, abs(bend_of(message)));
    } else if (kind == MIDI_PROGRAM) {
        const PackInstrument *instruments =
            pack_at(converter->pack, converter->song->instruments.at);
        channel->instrument = &instruments[message.second];
    }
    if (kind != MIDI_CONTROL || message.first != MIDI_ALL_NOTES_OFF) {
        add_message(converter, converter->tick,
                    kind == MIDI_NOTE_OFF ? MIDI_NOTE_ON | number : message.status, message.first,
                    message.second);
    }
}

static void convert_song(Converter *converter) {
    Sequencer *sequencer = &converter->sequencer;
    sequencer_start(sequencer, (EventStream){converter, read_event_byte, go_to_loop});
    while (sequencer->is_playing) {
        MidiMessage message;
        if (!sequencer_next(sequencer, &message)) {
            converter->tick += sequencer->wait;
            sequencer_advance(sequencer, (uint16_t)sequencer->wait);
        } else if (sequencer->queued.status != 0 && sequencer_next(sequencer, &message)) {
            start_solo(converter, message); // it replaces the all-notes-off that comes before it
        } else {
            convert_message(converter, message);
        }
    }
}

static int32_t bend_range(const Channel *channel) {
    return max_i32((channel->widest_bend + SONG_SEMITONE - 1) / SONG_SEMITONE, MIN_BEND_RANGE);
}

static void scale_bend(const Converter *converter, MidiMessage *message) {
    const int32_t range = bend_range(&converter->channels[message_channel(*message)]);
    const double share = (double)bend_of(*message) / (range * SONG_SEMITONE);
    const long value = lround(fmin(MIDI_NO_BEND * (1 + share), 2 * MIDI_NO_BEND - 1));
    message->first = (uint8_t)(value & 0x7F);
    message->second = (uint8_t)(value >> 7);
}

static void set_bend_range(Converter *converter, uint32_t number) {
    const Channel *channel = &converter->channels[number];
    if (channel->widest_bend > 0) {
        add_message(converter, -1, MIDI_CONTROL | number, CONTROLLER_PARAMETER_HIGH, 0);
        add_message(converter, -1, MIDI_CONTROL | number, CONTROLLER_PARAMETER_LOW, 0);
        add_message(converter, -1, MIDI_CONTROL | number, CONTROLLER_DATA_ENTRY,
                    (uint8_t)bend_range(channel));
    }
}

// The messages that it returns are not quite in order of time.
static MidiSong convert_to_general_midi(const Pack *pack, const PackSong *song, Arena *arena) {
    Converter converter = {.pack = pack, .song = song, .arena = arena};
    converter.midi.loop_start = NEVER;
    convert_song(&converter);
    for (uint32_t i = 0; i < converter.midi.messages.count; i++) {
        MidiMessage *message = &converter.midi.messages.items[i].message;
        if (message_kind(*message) == MIDI_BEND) {
            scale_bend(&converter, message);
        }
    }
    for (uint32_t i = 0; i < MIDI_CHANNELS; i++) {
        end_solo(&converter, i, song->loop == PACK_NO_LOOP ? converter.tick : NEVER);
        set_bend_range(&converter, i);
    }
    return converter.midi;
}

// ---- Scheduling on the MIDI line ----
// A message takes up to a millisecond to send, and the starts of notes matter most. The first note
// of a chord arrives on time and the others follow it. The ends of earlier notes, and any settings,
// are sent ahead of them. A chord that is too large for that also starts early. A forward pass
// finds the ideal arrival of each message, and a backward pass makes room for it. Times are
// fractional ticks.

static int compare_messages(const void *left, const void *right) {
    const TimedMessage *a = left;
    const TimedMessage *b = right;
    if (a->due_tick != b->due_tick) {
        return a->due_tick < b->due_tick ? -1 : 1;
    }
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

// Among messages that are due together, those before each channel's first note are sent before any
// note. In both groups a channel's messages keep their order, and stay together to share a status
// byte.
static void sort_messages(TimedMessage *messages, uint32_t count) {
    qsort(messages, count, sizeof *messages, compare_messages);
    uint32_t started = 0; // a bit for each channel
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t channel = message_channel(messages[i].message);
        started = i > 0 && messages[i].due_tick == messages[i - 1].due_tick ? started : 0;
        started |= (uint32_t)message_starts_note(messages[i].message) << channel;
        messages[i].sequence =
            (started >> channel & 1) << NOTE_STARTED_SHIFT | channel << CHANNEL_SHIFT | i;
    }
    qsort(messages, count, sizeof *messages, compare_messages);
}

static bool is_gradual(MidiMessage message) {
    return message_kind(message) == MIDI_BEND ||
           (message_kind(message) == MIDI_CONTROL && message.first == MIDI_VOLUME);
}

// Works backwards, dropping each bend or volume that is soon replaced with no note started in
// between. Returns how many messages are left.
static uint32_t drop_dense_settings(TimedMessage *messages, uint32_t count) {
    const TimedMessage *replacements[MIDI_CHANNELS][2] = {0};
    for (uint32_t i = count; i-- > 0;) {
        TimedMessage *timed = &messages[i];
        const TimedMessage **own = replacements[message_channel(timed->message)];
        const TimedMessage **next = &own[message_kind(timed->message) == MIDI_BEND];
        if (message_starts_note(timed->message)) {
            own[0] = own[1] = NULL;
        } else if (!is_gradual(timed->message)) {
            continue;
        } else if (*next && (*next)->due_tick - timed->due_tick < MIN_SETTING_TICKS) {
            timed->message.status = 0;
        } else {
            *next = timed;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        messages[kept] = messages[i];
        kept += messages[i].message.status != 0;
    }
    return kept;
}

static double ticks_to_send(const TimedMessage *messages, uint32_t index) {
    const MidiMessage message = messages[index].message;
    const bool has_status = index == 0 || messages[index - 1].message.status != message.status;
    return BYTE_TICKS * (has_status + (message_kind(message) == MIDI_PROGRAM ? 1 : 2));
}

static void find_ideal_arrivals(const TimedMessage *messages, uint32_t count, double *arrivals) {
    double last_note_start = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const MidiMessage message = messages[i].message;
        const double due_tick = messages[i].due_tick;
        const double follows =
            message_starts_note(message) || i == 0 ? last_note_start : arrivals[i - 1];
        const double latest =
            message_kind(message) == MIDI_NOTE_ON ? MAX_NOTE_DELAY : MAX_SETTING_DELAY;
        arrivals[i] = fmin(fmax(due_tick, follows + ticks_to_send(messages, i)), due_tick + latest);
        last_note_start = message_starts_note(message) ? arrivals[i] : last_note_start;
    }
}

static void set_send_times(TimedMessage *messages, uint32_t count, const double *arrivals) {
    double next_send = INFINITY;
    for (uint32_t i = count; i-- > 0;) {
        next_send = fmin(arrivals[i], next_send) - ticks_to_send(messages, i);
        messages[i].send_tick = (int32_t)lround(next_send);
    }
}

static double worst_error(const TimedMessage *messages, uint32_t count) {
    double arrives = -INFINITY;
    double worst = 0;
    for (uint32_t i = 0; i < count; i++) {
        arrives = fmax(arrives, messages[i].send_tick) + ticks_to_send(messages, i);
        if (message_starts_note(messages[i].message)) {
            worst = fmax(worst, fabs(arrives - messages[i].due_tick) + ROUNDING_TICKS);
        }
    }
    return worst;
}

// Returns the most by which a note starts early or late, in milliseconds.
static double schedule_messages(MidiSong *midi) {
    TimedMessage *messages = midi->messages.items;
    if (midi->messages.count == 0) {
        return 0;
    }
    sort_messages(messages, midi->messages.count);
    const uint32_t count = drop_dense_settings(messages, midi->messages.count);
    midi->messages.count = count;
    double *arrivals = check_allocation(calloc(count + 1, sizeof *arrivals));
    find_ideal_arrivals(messages, count, arrivals);
    set_send_times(messages, count, arrivals);
    free(arrivals);
    return worst_error(messages, count) / TICKS_PER_MS;
}

// ---- Writing blocks ----

typedef struct {
    Arena arena;
    LIST(SongBlock) blocks;
    uint32_t block; // the one that is being filled
    int32_t tick;
} BlockWriter;

static void begin_block(BlockWriter *writer) {
    writer->blocks.items[writer->block].next = (uint16_t)writer->blocks.count;
    writer->block = writer->blocks.count;
    LIST_PUSH(&writer->arena, &writer->blocks, (SongBlock){0});
}

static void put_byte(BlockWriter *writer, int32_t byte) {
    if (writer->blocks.items[writer->block].count == SONG_BLOCK_EVENT_BYTES) {
        begin_block(writer);
    }
    SongBlock *block = &writer->blocks.items[writer->block];
    block->events[block->count++] = (uint8_t)byte;
}

static void wait_until(BlockWriter *writer, int32_t tick) {
    while (writer->tick < tick) {
        const int32_t wait = min_i32(tick - writer->tick, UINT16_MAX);
        if (wait > SONG_MAX_SHORT_WAIT) {
            put_byte(writer, SONG_LONG_WAIT);
            put_byte(writer, wait & 0xFF);
        }
        put_byte(writer, wait > SONG_MAX_SHORT_WAIT ? wait >> 8 : wait - 1);
        writer->tick += wait;
    }
}

static void write_messages(BlockWriter *writer, const TimedMessage *timed,
                           const TimedMessage *end) {
    for (; timed < end; timed++) {
        wait_until(writer, timed->send_tick);
        put_byte(writer, timed->message.status);
        put_byte(writer, timed->message.first);
        put_byte(writer, timed->message.second);
    }
}

// The first message that is due at `tick` or later.
static const TimedMessage *first_from(const MidiSong *midi, int32_t tick) {
    const TimedMessage *timed = midi->messages.items;
    for (uint32_t left = midi->messages.count; left > 0 && timed->due_tick < tick; left--) {
        timed++;
    }
    return timed;
}

static void write_midi_song(BlockWriter *writer, const MidiSong *midi) {
    const TimedMessage *start = midi->messages.items;
    const TimedMessage *loop = first_from(midi, midi->loop_start);
    const TimedMessage *end = first_from(midi, midi->loop_start + midi->loop_ticks);
    writer->tick = start < loop ? start->send_tick : 0;
    write_messages(writer, start, loop);
    if (loop == end) {
        put_byte(writer, SONG_END);
        return;
    }
    wait_until(writer, loop->send_tick);
    begin_block(writer);
    const uint32_t loop_block = writer->block;
    put_byte(writer, SONG_LOOP);
    put_byte(writer, midi->loop_fraction);
    write_messages(writer, loop, end);
    wait_until(writer, loop->send_tick + midi->loop_ticks);
    writer->blocks.items[writer->block].next = (uint16_t)loop_block;
}

// Returns null, or a warning.
static const char *write_song(BlockWriter *writer, const Pack *pack, uint32_t number,
                              Arena *message_arena) {
    const PackSong *song = pack_song(pack, number);
    writer->block = 1 + number;
    if (song->events.count == 0) {
        put_byte(writer, SONG_END);
        return "the Arduino's synthesiser plays notes, not modules or recordings, so it is silent "
               "here; a text song or a MIDI file would play";
    }
    Arena arena = {0};
    MidiSong midi = convert_to_general_midi(pack, song, &arena);
    const double worst_ms = schedule_messages(&midi);
    write_midi_song(writer, &midi);
    arena_free(&arena);
    return worst_ms <= NOTICEABLE_MS
               ? NULL
               : arena_format(message_arena,
                              "on the Arduino some notes start up to %.1f ms from their times, "
                              "since its MIDI line carries one a millisecond; thin the largest "
                              "chords",
                              worst_ms);
}

static void write_head_and_checksums(BlockWriter *writer, uint32_t song_count) {
    const SongFileHeader head = {SONG_FILE_MAGIC, (uint16_t)song_count,
                                 (uint16_t)writer->blocks.count, 0};
    memcpy(writer->blocks.items, &head, sizeof head);
    for (uint32_t i = 0; i < writer->blocks.count; i++) {
        writer->blocks.items[i].crc = song_block_crc((uint16_t)i, &writer->blocks.items[i]);
    }
}

const char *arduino_songs_write(const Game *game, const Pack *pack, Diagnostics *diagnostics,
                                Buffer *out) {
    const uint32_t count = game->song_count;
    if (count > SONG_FILE_MAX_SONGS) {
        return arena_format(diagnostics->arena,
                            "the game has %u songs, and the Arduino plays %u; leave some out",
                            count, SONG_FILE_MAX_SONGS);
    }
    BlockWriter writer = {0};
    for (uint32_t i = 0; i <= count; i++) {
        LIST_PUSH(&writer.arena, &writer.blocks, (SongBlock){0});
    }
    for (uint32_t i = 0; i < count; i++) {
        const char *warning = write_song(&writer, pack, i, diagnostics->arena);
        if (warning) {
            const GameFile *song = &game->songs[i];
            diagnostics_at(diagnostics, SEVERITY_WARNING, song->location,
                           arena_format(diagnostics->arena, "%s: %s", song->file.path, warning));
        }
    }
    write_head_and_checksums(&writer, count);
    buffer_append(out, writer.blocks.items, writer.blocks.count * sizeof(SongBlock), 1);
    arena_free(&writer.arena);
    return out->size <= MAX_BLOCKS * sizeof(SongBlock)
               ? NULL
               : arena_format(diagnostics->arena,
                              "the songs take %zu KB on the Arduino's card, and it reads %zu KB; "
                              "shorten some or leave some out",
                              out->size / 1024 + 1, MAX_BLOCKS * sizeof(SongBlock) / 1024);
}

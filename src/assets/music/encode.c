// Each event's time is rounded from the start of the song, so errors do not add up. What would not
// be heard is left out, and that bounds the work that a console does in a block: settings that
// change nothing or are replaced within the block, and notes far beyond the number of voices.
#include "src/assets/music/encode.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK_TICKS = PACK_BLOCK_SAMPLES * SONG_TICK_RATE / PACK_SAMPLE_RATE,
    MOST_NOTES_A_BLOCK = 2 * PACK_VOICES,
};

typedef enum {
    SETTING_VOLUME,
    SETTING_BEND,
    SETTING_PROGRAM,
    SETTING_COUNT,
    NO_SETTING = SETTING_COUNT,
} Setting;

typedef struct {
    bool has_notes;
    bool is_cut; // nothing has been played since it was last silenced
    bool is_released;
    bool is_down[MIDI_KEYS];
    const SongEvent *wanted[SETTING_COUNT];
    const SongEvent *written[SETTING_COUNT]; // null if not known
} Part;

typedef struct {
    Buffer *out;
    uint32_t tick;
    uint32_t last_tick; // an event that rounds to a later one would lengthen the loop
    uint32_t notes_in_block;
    Part parts[MIDI_CHANNELS];
} Encoder;

static void put(Encoder *encoder, uint32_t byte) {
    const uint8_t value = (uint8_t)byte;
    buffer_append(encoder->out, &value, 1, 1);
}

static uint32_t tick_of(double seconds) {
    return (uint32_t)lround(seconds * SONG_TICK_RATE);
}

static void wait_until(Encoder *encoder, uint32_t tick) {
    tick = tick < encoder->last_tick ? tick : encoder->last_tick;
    while (encoder->tick < tick) {
        const uint32_t left = tick - encoder->tick;
        const uint32_t most =
            left <= 2 * SONG_LONGEST_SHORT_WAIT ? SONG_LONGEST_SHORT_WAIT : 0xFFFF;
        const uint32_t wait = left < most ? left : most;
        if (wait <= SONG_LONGEST_SHORT_WAIT) {
            put(encoder, wait - 1);
        } else {
            put(encoder, SONG_LONG_WAIT);
            put(encoder, wait);
            put(encoder, wait >> 8);
        }
        encoder->tick += wait;
    }
}

static void write_event(Encoder *encoder, const SongEvent *event) {
    const uint32_t kind = event_kind(event);
    wait_until(encoder, tick_of(event->time));
    put(encoder, event->status);
    if (kind != SONG_RELEASE) {
        put(encoder, event->first);
    }
    if (kind != SONG_RELEASE && kind != SONG_SOLO_NOTE && kind != MIDI_NOTE_OFF) {
        put(encoder, event->second);
    }
}

static Setting setting_of(const SongEvent *event) {
    if (event_kind(event) == MIDI_CONTROL) {
        return event->first == MIDI_VOLUME ? SETTING_VOLUME : NO_SETTING;
    }
    if (event_kind(event) == MIDI_BEND) {
        return SETTING_BEND;
    }
    return event_kind(event) == MIDI_PROGRAM ? SETTING_PROGRAM : NO_SETTING;
}

static void write_settings(Encoder *encoder, Part *part) {
    for (uint32_t i = 0; i < SETTING_COUNT && part->has_notes; i++) {
        const SongEvent *wanted = part->wanted[i];
        const SongEvent *written = part->written[i];
        if (wanted &&
            (!written || wanted->first != written->first || wanted->second != written->second)) {
            write_event(encoder, wanted);
            part->written[i] = wanted;
        }
    }
}

static void end_block(Encoder *encoder) {
    for (uint32_t i = 0; i < MIDI_CHANNELS; i++) {
        write_settings(encoder, &encoder->parts[i]);
    }
    encoder->notes_in_block = 0;
}

// Notes that it has been done, and returns whether it had not been already.
static bool first_time(bool *is_done) {
    const bool was_done = *is_done;
    *is_done = true;
    return !was_done;
}

static bool is_heard(Encoder *encoder, Part *part, const SongEvent *event) {
    if (event_is_note(event)) {
        if (encoder->notes_in_block++ >= MOST_NOTES_A_BLOCK) {
            return false;
        }
        part->is_down[event->first] = true;
        part->is_cut = part->is_released = false;
        return true;
    }
    if (event_kind(event) == MIDI_NOTE_OFF) {
        const bool was_down = part->is_down[event->first];
        part->is_down[event->first] = false;
        return was_down;
    }
    return first_time(event_kind(event) == SONG_RELEASE ? &part->is_released : &part->is_cut);
}

static void write_events(Encoder *encoder, const SongEvent *event, const SongEvent *end) {
    uint32_t block = 0;
    for (; event < end; event++) {
        Part *part = &encoder->parts[event_channel(event)];
        if (tick_of(event->time) / BLOCK_TICKS != block) {
            block = tick_of(event->time) / BLOCK_TICKS;
            end_block(encoder);
        }
        if (setting_of(event) != NO_SETTING) {
            part->wanted[setting_of(event)] = event;
        } else if (part->has_notes && is_heard(encoder, part, event)) {
            write_settings(encoder, part);
            write_event(encoder, event);
        }
    }
    end_block(encoder);
}

// The loop is also entered from the song's end, so it takes nothing for granted.
static void start_loop(Encoder *encoder, uint32_t tick) {
    wait_until(encoder, tick);
    for (Part *part = encoder->parts; part < encoder->parts + MIDI_CHANNELS; part++) {
        memset(part->written, 0, sizeof part->written);
        part->is_cut = part->is_released = false;
    }
}

uint32_t song_encode(const Song *song, Buffer *out) {
    const double ticks =
        tick_of(song->loop_time) + (song->seconds - song->loop_time) * SONG_TICK_RATE;
    Encoder encoder = {.out = out, .last_tick = (uint32_t)ticks};
    const size_t start = out->size;
    const SongEvent *events = song->events.items;
    const SongEvent *end = events + song->events.count;
    const SongEvent *loop = events;
    for (const SongEvent *event = events; event < end; event++) {
        encoder.parts[event_channel(event)].has_notes |= event_is_note(event);
        loop += !song->loops || event->time < song->loop_time;
    }
    write_events(&encoder, events, loop);
    if (!song->loops) {
        put(&encoder, SONG_END);
        return PACK_NO_LOOP;
    }
    start_loop(&encoder, tick_of(song->loop_time));
    const size_t loop_start = out->size - start;
    write_events(&encoder, loop, end);
    wait_until(&encoder, encoder.last_tick);
    put(&encoder, SONG_LOOP);
    put(&encoder, (uint32_t)((ticks - encoder.last_tick) * 256));
    return (uint32_t)loop_start;
}

// Encodes a song's events as bytes. Each event's time is rounded from the start of the song, so
// that errors do not add up. Events that would not be heard are left out, which bounds the work
// that a console does for one block of samples. Those are changes of volume, bend or program that
// have no effect or are replaced within the block, and notes far beyond the number of voices.
#include "src/assets/music/song.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK_TICKS = PACK_BLOCK_SAMPLES * SONG_TICK_RATE / PACK_SAMPLE_RATE,
    MAX_NOTES_PER_BLOCK = 2 * PACK_VOICES,
};

typedef enum {
    PARAMETER_VOLUME,
    PARAMETER_BEND,
    PARAMETER_PROGRAM,
    PARAMETER_COUNT,
    NO_PARAMETER = PARAMETER_COUNT,
} ChannelParameter;

typedef struct {
    bool has_notes;
    bool is_silenced; // nothing has been played since it was last silenced
    bool is_released;
    bool is_down[MIDI_KEYS];
    const SongEvent *wanted[PARAMETER_COUNT];
    const SongEvent *written[PARAMETER_COUNT]; // null if not known
} ChannelState;

typedef struct {
    Buffer *out;
    uint32_t tick;
    uint32_t last_tick; // an event that rounds to a later one would lengthen the loop
    uint32_t notes_in_block;
    ChannelState channels[MIDI_CHANNELS];
} Encoder;

static void put_byte(Encoder *encoder, uint32_t byte) {
    buffer_append(encoder->out, &(uint8_t){(uint8_t)byte}, 1, 1);
}

static uint32_t tick_of(double seconds) {
    return (uint32_t)lround(seconds * SONG_TICK_RATE);
}

static void wait_until(Encoder *encoder, uint32_t tick) {
    tick = tick < encoder->last_tick ? tick : encoder->last_tick;
    while (encoder->tick < tick) {
        const uint32_t left = tick - encoder->tick;
        const uint32_t max = left <= 2 * SONG_MAX_SHORT_WAIT ? SONG_MAX_SHORT_WAIT : 0xFFFF;
        const uint32_t wait = left < max ? left : max;
        if (wait <= SONG_MAX_SHORT_WAIT) {
            put_byte(encoder, wait - 1);
        } else {
            put_byte(encoder, SONG_LONG_WAIT);
            put_byte(encoder, wait);
            put_byte(encoder, wait >> 8);
        }
        encoder->tick += wait;
    }
}

static void write_event(Encoder *encoder, const SongEvent *event) {
    const uint32_t kind = event_kind(event);
    wait_until(encoder, tick_of(event->time));
    put_byte(encoder, event->status);
    if (kind != SONG_RELEASE) {
        put_byte(encoder, event->first);
    }
    if (kind != SONG_RELEASE && kind != SONG_SOLO_NOTE && kind != MIDI_NOTE_OFF) {
        put_byte(encoder, event->second);
    }
}

static ChannelParameter parameter_set_by(const SongEvent *event) {
    if (event_kind(event) == MIDI_CONTROL) {
        return event->first == MIDI_VOLUME ? PARAMETER_VOLUME : NO_PARAMETER;
    }
    if (event_kind(event) == MIDI_BEND) {
        return PARAMETER_BEND;
    }
    return event_kind(event) == MIDI_PROGRAM ? PARAMETER_PROGRAM : NO_PARAMETER;
}

static void write_parameters(Encoder *encoder, ChannelState *channel) {
    for (uint32_t i = 0; i < PARAMETER_COUNT && channel->has_notes; i++) {
        const SongEvent *wanted = channel->wanted[i];
        const SongEvent *written = channel->written[i];
        if (wanted &&
            (!written || wanted->first != written->first || wanted->second != written->second)) {
            write_event(encoder, wanted);
            channel->written[i] = wanted;
        }
    }
}

static void end_block(Encoder *encoder) {
    for (uint32_t i = 0; i < MIDI_CHANNELS; i++) {
        write_parameters(encoder, &encoder->channels[i]);
    }
    encoder->notes_in_block = 0;
}

static bool is_audible(Encoder *encoder, ChannelState *channel, const SongEvent *event) {
    if (event_is_note(event)) {
        if (encoder->notes_in_block++ >= MAX_NOTES_PER_BLOCK) {
            return false;
        }
        channel->is_down[event->first] = true;
        channel->is_silenced = channel->is_released = false;
        return true;
    }
    if (event_kind(event) == MIDI_NOTE_OFF) {
        const bool was_down = channel->is_down[event->first];
        channel->is_down[event->first] = false;
        return was_down;
    }
    bool *is_done =
        event_kind(event) == SONG_RELEASE ? &channel->is_released : &channel->is_silenced;
    const bool was_done = *is_done;
    *is_done = true;
    return !was_done;
}

static void write_events(Encoder *encoder, const SongEvent *event, const SongEvent *end) {
    uint32_t block = 0;
    for (; event < end; event++) {
        ChannelState *channel = &encoder->channels[event_channel(event)];
        if (tick_of(event->time) / BLOCK_TICKS != block) {
            block = tick_of(event->time) / BLOCK_TICKS;
            end_block(encoder);
        }
        if (parameter_set_by(event) != NO_PARAMETER) {
            channel->wanted[parameter_set_by(event)] = event;
        } else if (channel->has_notes && is_audible(encoder, channel, event)) {
            write_parameters(encoder, channel);
            write_event(encoder, event);
        }
    }
    end_block(encoder);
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
        encoder.channels[event_channel(event)].has_notes |= event_is_note(event);
        loop += !song->loops || event->time < song->loop_time;
    }
    write_events(&encoder, events, loop);
    if (!song->loops) {
        put_byte(&encoder, SONG_END);
        return PACK_NO_LOOP;
    }
    wait_until(&encoder, tick_of(song->loop_time));
    // The loop is also entered from the song's end, so nothing is assumed about the channels' state
    // there.
    for (ChannelState *channel = encoder.channels; channel < encoder.channels + MIDI_CHANNELS;
         channel++) {
        memset(channel->written, 0, sizeof channel->written);
        channel->is_silenced = channel->is_released = false;
    }
    const size_t loop_start = out->size - start;
    write_events(&encoder, loop, end);
    wait_until(&encoder, encoder.last_tick);
    put_byte(&encoder, SONG_LOOP);
    put_byte(&encoder, (uint32_t)((ticks - encoder.last_tick) * 256));
    return (uint32_t)loop_start;
}

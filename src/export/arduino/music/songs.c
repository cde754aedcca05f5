// A song goes from the pack's events to General MIDI, is fitted to the line, and becomes events
// again:
//
//     PackSong -> general_midi -> midi_line -> events -> blocks
#include "src/export/arduino/music/songs.h"

#include <string.h>

#include "format/arduino_songs.h"
#include "src/export/arduino/music/midi_line.h"

enum {
    NOTICEABLE_MS = 5,
    MOST_BLOCKS = UINT16_MAX,
};

typedef struct {
    Arena arena;
    LIST(SongBlock) blocks;
    uint32_t block; // that is being filled
    int32_t tick;
} Writer;

static void begin_block(Writer *writer) {
    writer->blocks.items[writer->block].next = (uint16_t)writer->blocks.count;
    writer->block = writer->blocks.count;
    LIST_PUSH(&writer->arena, &writer->blocks, (SongBlock){0});
}

static void put(Writer *writer, int32_t byte) {
    if (writer->blocks.items[writer->block].count == SONG_BLOCK_EVENT_BYTES) {
        begin_block(writer);
    }
    SongBlock *block = &writer->blocks.items[writer->block];
    block->events[block->count++] = (uint8_t)byte;
}

static void wait_until(Writer *writer, int32_t tick) {
    while (writer->tick < tick) {
        const int32_t wait = tick - writer->tick < UINT16_MAX ? tick - writer->tick : UINT16_MAX;
        if (wait > SONG_LONGEST_SHORT_WAIT) {
            put(writer, SONG_LONG_WAIT);
            put(writer, wait & 0xFF);
        }
        put(writer, wait > SONG_LONGEST_SHORT_WAIT ? wait >> 8 : wait - 1);
        writer->tick += wait;
    }
}

static void write_messages(Writer *writer, const TimedMessage *timed, const TimedMessage *end) {
    for (; timed < end; timed++) {
        wait_until(writer, timed->leaves);
        put(writer, timed->message.status);
        put(writer, timed->message.first);
        put(writer, timed->message.second);
    }
}

// The first message that is due at `tick` or later.
static const TimedMessage *first_from(const Performance *performance, int32_t tick) {
    const TimedMessage *timed = performance->messages.items;
    for (uint32_t left = performance->messages.count; left > 0 && timed->due < tick; left--) {
        timed++;
    }
    return timed;
}

static void write_performance(Writer *writer, const Performance *performance) {
    const TimedMessage *start = performance->messages.items;
    const TimedMessage *loop = first_from(performance, performance->loop_start);
    const TimedMessage *end =
        first_from(performance, performance->loop_start + performance->loop_ticks);
    writer->tick = start < loop ? start->leaves : 0;
    write_messages(writer, start, loop);
    if (loop == end) {
        put(writer, SONG_END);
        return;
    }
    wait_until(writer, loop->leaves);
    begin_block(writer);
    const uint32_t loop_block = writer->block;
    put(writer, SONG_LOOP);
    put(writer, performance->loop_fraction);
    write_messages(writer, loop, end);
    wait_until(writer, loop->leaves + performance->loop_ticks);
    writer->blocks.items[writer->block].next = (uint16_t)loop_block;
}

static void warn(Diagnostics *diagnostics, const GameFile *file, const char *problem) {
    diagnostics_at(diagnostics, SEVERITY_WARNING, file->mention,
                   arena_format(diagnostics->arena, "%s: %s", file->file.path, problem));
}

// Returns null, or a warning.
static const char *write_song(Writer *writer, const Pack *pack, uint32_t number, Arena *words) {
    const PackSong *song = pack_song(pack, number);
    writer->block = 1 + number;
    if (song->events.count == 0) {
        put(writer, SONG_END);
        return "the Arduino's synthesiser plays notes, not modules or recordings, so it is silent "
               "here; a text song or a MIDI file would play";
    }
    Arena arena = {0};
    Performance performance = general_midi_perform(pack, song, &arena);
    const double worst_ms = midi_line_schedule(&performance);
    write_performance(writer, &performance);
    arena_free(&arena);
    return worst_ms <= NOTICEABLE_MS
               ? NULL
               : arena_format(words,
                              "on the Arduino some notes start up to %.1f ms from their times, "
                              "since its MIDI line carries one a millisecond; thin the largest "
                              "chords",
                              worst_ms);
}

static void seal(Writer *writer, uint32_t song_count) {
    const SongFileHead head = {SONG_FILE_MAGIC, (uint16_t)song_count,
                               (uint16_t)writer->blocks.count, 0};
    memcpy(writer->blocks.items, &head, sizeof head);
    for (uint32_t i = 0; i < writer->blocks.count; i++) {
        writer->blocks.items[i].crc = song_block_crc((uint16_t)i, &writer->blocks.items[i]);
    }
}

const char *arduino_songs_write(const Game *game, const Pack *pack, Diagnostics *diagnostics,
                                Buffer *out) {
    const uint32_t count = game->song_count;
    if (count > SONG_FILE_MOST_SONGS) {
        return arena_format(diagnostics->arena,
                            "the game has %u songs, and the Arduino plays %u; leave some out",
                            count, SONG_FILE_MOST_SONGS);
    }
    Writer writer = {0};
    for (uint32_t i = 0; i <= count; i++) {
        LIST_PUSH(&writer.arena, &writer.blocks, (SongBlock){0});
    }
    for (uint32_t i = 0; i < count; i++) {
        const char *warning = write_song(&writer, pack, i, diagnostics->arena);
        if (warning) {
            warn(diagnostics, &game->songs[i], warning);
        }
    }
    seal(&writer, count);
    buffer_append(out, writer.blocks.items, writer.blocks.count * sizeof(SongBlock), 1);
    arena_free(&writer.arena);
    return out->size <= MOST_BLOCKS * sizeof(SongBlock)
               ? NULL
               : arena_format(diagnostics->arena,
                              "the songs take %zu KB on the Arduino's card, and it reads %zu KB; "
                              "shorten some or leave some out",
                              out->size / 1024 + 1, MOST_BLOCKS * sizeof(SongBlock) / 1024);
}

// The slave silences every channel between songs, which is what divides the log. Nothing on the
// line marks a song's start, so its first note sets the clock, and has to come soon after its cue.
#include "tests/arduino/song_checker.h"

#include <math.h>

#include "format/audio.h"
#include "format/world_data.h"
#include "runtime/audio/sequencer.h"
#include "tests/arduino/game_pack.h"
#include "tests/arduino/machine.h"

#define LATEST_START 0.15 // from a cue, either way

typedef LIST(ReceivedMessage) Notes;

typedef struct {
    const uint8_t *events;
    const PackSong *song;
    uint32_t at;
} Reader;

void song_checker_expect(SongChecker *checker, uint32_t song, double seconds) {
    LIST_PUSH(test_arena(), &checker->expected, (ExpectedSong){song, seconds});
}

static uint8_t read_byte(void *context) {
    Reader *reader = context;
    return reader->events[reader->at++];
}

static void go_to_loop(void *context) {
    Reader *reader = context;
    reader->at = reader->song->loop;
}

static void add_if_struck(Notes *notes, ReceivedMessage message) {
    if ((message.status & 0xF0) == MIDI_NOTE_ON && message.second > 0) {
        LIST_PUSH(test_arena(), notes, message);
    }
}

static Notes written_notes(const Pack *pack, uint32_t number, double seconds) {
    const PackSong *song = pack_song(pack, number);
    Reader reader = {pack_at(pack, song->events.at), song, 0};
    Sequencer sequencer;
    Notes notes = {0};
    sequencer_start(&sequencer, (EventStream){&reader, read_byte, go_to_loop});
    for (uint32_t tick = 0; tick < seconds * SONG_TICK_RATE; tick++) {
        for (MidiMessage message; sequencer_next(&sequencer, &message);) {
            add_if_struck(&notes, (ReceivedMessage){(double)tick / SONG_TICK_RATE, message.status,
                                                    message.first, message.second});
        }
        sequencer_advance(&sequencer, 1);
    }
    return notes;
}

// Returns the time of the first written note that is like it, and crosses that out.
static double cross_out(const Notes *written, const ReceivedMessage *audio) {
    for (uint32_t i = 0; i < written->count; i++) {
        ReceivedMessage *note = &written->items[i];
        if (note->status == audio->status && note->first == audio->first) {
            note->status = 0;
            return note->time;
        }
    }
    fail_msg("key %u at %.3f s is not in the song", audio->first, audio->time);
    return 0;
}

// Every note must be heard, up to the next cue. Returns the worst error.
static double check_song(const Pack *pack, const ExpectedSong *expect_song, const Notes *audio) {
    const double end = expect_song[1].seconds - LATEST_START;
    const Notes written =
        written_notes(pack, expect_song->song, expect_song[1].seconds - expect_song->seconds + 1);
    const double start = audio->items[0].time - cross_out(&written, &audio->items[0]);
    assert_float_equal(start, expect_song->seconds, LATEST_START);
    double worst = 0;
    for (uint32_t i = 1; i < audio->count; i++) {
        const ReceivedMessage *note = &audio->items[i];
        worst = fmax(worst, fabs(note->time - start - cross_out(&written, note)));
    }
    for (uint32_t i = 0; i < written.count; i++) {
        assert_true(written.items[i].status == 0 || start + written.items[i].time > end);
    }
    return worst;
}

static bool ends_song(const MidiLog *log, uint32_t i) {
    return i == log->messages.count || ((log->messages.items[i].status & 0xF0) == MIDI_CONTROL &&
                                        log->messages.items[i].first == MIDI_ALL_SOUND_OFF);
}

// The last cue, which is of silence, if no other is left.
static const ExpectedSong *next_song(const SongChecker *checker, const ExpectedSong *expect_song) {
    while (expect_song < checker->expected.items + checker->expected.count - 1 &&
           expect_song->song == WORLD_NONE) {
        expect_song++;
    }
    return expect_song;
}

void song_checker_verify(const SongChecker *checker, const char *game, const MidiLog *log) {
    const Pack *pack = game_pack(game);
    const ExpectedSong *expect_song = next_song(checker, checker->expected.items);
    Notes audio = {0};
    uint32_t songs = 0;
    uint32_t notes = 0;
    double worst = 0;
    for (uint32_t i = 0; i <= log->messages.count; i++) {
        if (!ends_song(log, i)) {
            add_if_struck(&audio, log->messages.items[i]);
        } else if (audio.count > 0) {
            assert_int_not_equal(expect_song->song, WORLD_NONE);
            worst = fmax(worst, check_song(pack, expect_song, &audio));
            expect_song = next_song(checker, expect_song + 1);
            songs++;
            notes += audio.count;
            audio.count = 0;
        }
    }
    print_message("%u notes of %u songs, at most %.2f ms from their times\n", notes, songs,
                  worst * 1000);
    assert_int_equal(expect_song->song, WORLD_NONE);
    assert_true(worst <= MAX_NOTE_ERROR);
}

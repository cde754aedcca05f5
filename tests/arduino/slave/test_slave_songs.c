// Songs from their files to the VS1053's pin, through the exporter and the slave firmware.
#include <math.h>
#include <string.h>

#include "format/audio.h"
#include "runtime/audio/sequencer.h"
#include "tests/arduino/slave/fixture.h"
#include "tests/audio_playback/music_files.h"

#define MOST_ERROR 0.005

enum {
    DIVISION = 120, // so a MIDI file's tick is 1/240 s
    CHORD_TICKS = 31,
    CHORD_COUNT = 12,
    LARGEST_CHORD = 8,
};

typedef LIST(ReceivedMessage) Notes;

static SlaveFixture *open_with_songs(CardModel model) {
    scratch_world();
    SlaveFixture *fixture = fixture_open(make_card("whole 16M; fill"), model);
    fixture_await_state(fixture, LINK_IDLE, 2);
    return fixture;
}

static bool is_strike(const ReceivedMessage *message) {
    return (message->status & 0xF0) == MIDI_NOTE_ON && message->second > 0;
}

static Notes notes_of(const SlaveFixture *fixture) {
    const MidiLog *log = &fixture->board.synth.log;
    Notes notes = {0};
    for (uint32_t i = 0; i < log->messages.count; i++) {
        if (is_strike(&log->messages.items[i])) {
            LIST_PUSH(test_arena(), &notes, log->messages.items[i]);
        }
    }
    return notes;
}

// The time of the first such message, which there must be. A negative `second` is any.
static double time_of(const SlaveFixture *fixture, double after, uint32_t status, uint32_t first,
                      int32_t second) {
    const MidiLog *log = &fixture->board.synth.log;
    for (uint32_t i = 0; i < log->messages.count; i++) {
        const ReceivedMessage *message = &log->messages.items[i];
        if (message->time > after && message->status == status && message->first == first &&
            (second < 0 || message->second == second)) {
            return message->time;
        }
    }
    fail_msg("%02X %u %d was not sent after %.3f s", status, first, second, after);
    return 0;
}

static uint32_t keys_down(const SlaveFixture *fixture) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < VS1053_CHANNELS * VS1053_KEYS; i++) {
        count += fixture->board.synth.log.is_down[i / VS1053_KEYS][i % VS1053_KEYS];
    }
    return count;
}

// Chord N has key 40 + N on each of up to `largest` channels, and ends as the next one starts.
static const char *chords_scratch(uint32_t largest) {
    Buffer track = {0};
    for (uint32_t chord = 0; chord < CHORD_COUNT; chord++) {
        const uint32_t size = chord < largest ? chord + 1 : largest;
        for (uint32_t i = 0; i < 2 * size; i++) {
            const uint8_t event[] = {
                i == size ? CHORD_TICKS : 0,
                (uint8_t)((i < size ? MIDI_NOTE_ON : MIDI_NOTE_OFF) | i % size),
                (uint8_t)(40 + chord), 90};
            buffer_append(&track, event, sizeof event, 1);
        }
    }
    const char *path =
        write_midi_file("chords.mid", DIVISION, &(Track){(const char *)track.bytes, track.size}, 1);
    buffer_free(&track);
    return path;
}

// The first note sounds alone, and sets the clock.
static void check_chords(const SlaveFixture *fixture, uint32_t least_laps) {
    const Notes notes = notes_of(fixture);
    uint32_t chord = 0;
    uint32_t audio = 0;
    double worst = 0;
    for (uint32_t i = 0; i < notes.count; i++) {
        const uint32_t place = chord % CHORD_COUNT;
        assert_int_equal(notes.items[i].first, 40 + place);
        assert_int_equal(notes.items[i].status, MIDI_NOTE_ON | audio);
        const double due = notes.items[0].time + chord * CHORD_TICKS / (2.0 * DIVISION);
        worst = fmax(worst, fabs(notes.items[i].time - due));
        if (++audio == (place < LARGEST_CHORD ? place + 1 : LARGEST_CHORD)) {
            audio = 0;
            chord++;
        }
    }
    print_message("%u notes, the worst %.2f ms from its time\n", notes.count, worst * 1000);
    assert_true(chord >= least_laps * CHORD_COUNT);
    assert_true(worst <= MOST_ERROR);
    assert_true(keys_down(fixture) <= LARGEST_CHORD);
}

static void test_chords_keep_time_for_a_minute(void **state) {
    (void)state;
    assert_string_equal(SCRATCH_SONGS(chords_scratch(LARGEST_CHORD)), "");
    SlaveFixture *fixture = open_with_songs((CardModel){0});
    fixture_send_command(fixture, LINK_PLAY, 0);
    assert_int_equal(fixture_read_report(fixture).song, 0);
    fixture_run(fixture, 60);
    check_chords(fixture, 38);
    fixture_close(fixture);
}

static void test_chords_keep_time_while_a_slow_card_is_served(void **state) {
    (void)state;
    SCRATCH_SONGS(chords_scratch(LARGEST_CHORD));
    SlaveFixture *fixture = open_with_songs((CardModel){.read_us = 20000});
    fixture_send_command(fixture, LINK_PLAY, 0);
    fixture_read_world(fixture, scratch_world());
    check_chords(fixture, 1);
    fixture_close(fixture);
}

// At 120 beats a minute.
static const char *tune_scratch(const char *name, const char *sequence) {
    return scratch_file(name, arena_format(test_arena(),
                                           "new instrument PIP\n"
                                           "  wave: saw\n  volume: 16 12 8 4 0\n"
                                           "end\n"
                                           "new pattern intro\n"
                                           "  00  C-4:FLU  C-5:PIP  KIK:---\n"
                                           "  10  END:---  ---:---  ---:---\n"
                                           "end\n"
                                           "new pattern verse\n"
                                           "  00  D-4:---  ---:---  SNR:---\n"
                                           "  08  A-4:B02  ---:---  ---:---\n"
                                           "  10  E-4:---  ---:---  ---:---\n"
                                           "  20  END:---  ---:---  ---:---\n"
                                           "end\n"
                                           "new sequence\n  %s\nend\n",
                                           sequence));
}

static void test_a_text_song_becomes_general_midi(void **state) {
    (void)state;
    assert_string_equal(SCRATCH_SONGS(tune_scratch("tune.song", "intro {verse}")), "");
    SlaveFixture *fixture = open_with_songs((CardModel){0});
    fixture_send_command(fixture, LINK_PLAY, 0);
    fixture_run(fixture, 4);
    const double start = time_of(fixture, 0, MIDI_NOTE_ON, 60, -1);
    assert_true(time_of(fixture, 0, MIDI_PROGRAM, 73, -1) < start);     // a flute
    assert_true(time_of(fixture, 0, MIDI_PROGRAM | 1, 81, -1) < start); // a sawtooth
    assert_true(time_of(fixture, 0, MIDI_CONTROL, 6, 7) < start);       // bends reach 7 semitones
    assert_float_equal(time_of(fixture, 0, MIDI_NOTE_ON | 9, 36, -1), start, MOST_ERROR);
    assert_float_equal(time_of(fixture, 0, MIDI_NOTE_ON | 1, 72, 0), (start + 4 / 64.0),
                       MOST_ERROR);
    assert_float_equal(time_of(fixture, 0, MIDI_NOTE_ON, 60, 0), (start + 0.5), MOST_ERROR);
    for (uint32_t lap = 0; lap < 3; lap++) {
        const double verse = start + 0.5 + lap;
        const double before = verse - 0.1;
        assert_float_equal(time_of(fixture, before, MIDI_NOTE_ON, 62, 127), verse, MOST_ERROR);
        assert_float_equal(time_of(fixture, before, MIDI_NOTE_ON | 9, 38, -1), verse, MOST_ERROR);
        assert_float_equal(time_of(fixture, before, MIDI_BEND, 127, 127), (verse + 0.3125),
                           MOST_ERROR);
        assert_float_equal(time_of(fixture, before, MIDI_NOTE_ON, 62, 0), (verse + 0.5),
                           MOST_ERROR);
        assert_float_equal(time_of(fixture, verse, MIDI_NOTE_ON, 64, 0), (verse + 1), MOST_ERROR);
    }
    assert_int_equal(keys_down(fixture), 1);
    fixture_close(fixture);
}

static void check_silenced(const SlaveFixture *fixture, double after, double before) {
    for (uint32_t i = 0; i < MIDI_CHANNELS; i++) {
        assert_true(time_of(fixture, after, MIDI_CONTROL | i, MIDI_ALL_SOUND_OFF, 0) < before);
    }
}

static void test_every_channel_is_silenced_between_songs(void **state) {
    (void)state;
    SCRATCH_SONGS(chords_scratch(LARGEST_CHORD), tune_scratch("once.song", "intro stop"));
    SlaveFixture *fixture = open_with_songs((CardModel){0});
    for (uint32_t i = 0; i < 8; i++) {
        fixture_send_command(fixture, LINK_PLAY, 0);
        fixture_run(fixture, 0.95 + i * 0.005); // in and around a large chord
        const double changed = fixture_seconds(fixture);
        fixture_send_command(fixture, LINK_PLAY, 1);
        fixture_run(fixture, 1);
        const double begins = time_of(fixture, changed, MIDI_NOTE_ON, 60, 127);
        check_silenced(fixture, changed, begins);
        assert_true(begins < changed + 0.1);
        assert_int_equal(keys_down(fixture), 0);
        const Notes notes = notes_of(fixture);
        assert_float_equal(notes.items[notes.count - 1].time, begins, MOST_ERROR);
    }
    fixture_close(fixture);
}

static void test_silence_and_a_lost_card_stop_the_song(void **state) {
    (void)state;
    SCRATCH_SONGS(chords_scratch(LARGEST_CHORD));
    SlaveFixture *fixture = open_with_songs((CardModel){0});
    static const uint8_t STOPS[] = {LINK_NO_SONG, 1 /* there is none */, 0 /* pull the card */};
    for (size_t i = 0; i < sizeof STOPS; i++) {
        fixture_send_command(fixture, LINK_PLAY, 0);
        fixture_run(fixture, 0.5);
        assert_true(keys_down(fixture) > 0);
        if (STOPS[i]) {
            fixture_send_command(fixture, LINK_PLAY, STOPS[i]);
        } else {
            fixture_change_card(fixture, (CardImage){0});
        }
        fixture_run(fixture, 1);
        check_silenced(fixture, fixture_seconds(fixture) - 1, fixture_seconds(fixture) - 0.7);
        assert_int_equal(keys_down(fixture), 0);
    }
    assert_int_equal(fixture_read_report(fixture).song, LINK_NO_SONG);
    fixture_close(fixture);
}

static const char *random_tune_scratch(RandomGenerator *generator) {
    static const char *const NOTES[] = {"C-4", "E-4", "G-4", "C-5", "OFF", "CUT", "---", "SNR"};
    static const char *const EFFECTS[] = {"---", "---", "PIA", "BEL", "V04", "V16", "B03", "D02"};
    const char *text =
        arena_format(test_arena(), "tempo %u.5\n", 200 + random_next(generator) % 200);
    for (uint32_t pattern = 0; pattern < 2; pattern++) {
        text = arena_format(test_arena(), "%snew pattern part%u\n", text, pattern);
        for (uint32_t time = 0; time < 0x2E; time += 3 + random_next(generator) % 10) {
            text = arena_format(test_arena(), "%s%02X", text, time);
            for (uint32_t column = 0; column < 4; column++) {
                const uint32_t note = random_next(generator) % 8;
                text = arena_format(test_arena(), "%s %s:%s", text, NOTES[note],
                                    EFFECTS[random_next(generator) % (note < 4 ? 8 : 6)]);
            }
            text = arena_format(test_arena(), "%s\n", text);
        }
        text = arena_format(test_arena(), "%s30 END:--- ---:--- ---:--- ---:---\nend\n", text);
    }
    return scratch_file("random.song",
                        arena_format(test_arena(), "%snew sequence\npart0 {part1}\nend\n", text));
}

typedef struct {
    const uint8_t *next;
    const uint8_t *loop;
} Cursor;

static uint8_t read_event_byte(void *context) {
    return *((Cursor *)context)->next++;
}

static void go_to_loop(void *context) {
    Cursor *cursor = context;
    cursor->next = cursor->loop;
}

// What the other targets play in that time.
static Notes notes_in_pack(uint32_t seconds) {
    const Pack *pack = (const Pack *)read_file(scratch_path("pack"), NULL);
    const uint8_t *events = pack_at(pack, pack_song(pack, 0)->events.at);
    Cursor cursor = {events, events + pack_song(pack, 0)->loop};
    Sequencer sequencer;
    sequencer_start(&sequencer, (EventStream){&cursor, read_event_byte, go_to_loop});
    Notes notes = {0};
    for (uint32_t tick = 0; tick < seconds * SONG_TICK_RATE; tick++) {
        for (MidiMessage sent; sequencer_next(&sequencer, &sent);) {
            const ReceivedMessage note = {(double)tick / SONG_TICK_RATE, sent.status, sent.first,
                                          sent.second};
            if (is_strike(&note)) {
                LIST_PUSH(test_arena(), &notes, note);
            }
        }
        sequencer_advance(&sequencer, 1);
    }
    return notes;
}

static void check_against_pack(const char *path, uint32_t seconds) {
    assert_string_equal(SCRATCH_SONGS(path), "");
    SlaveFixture *fixture = open_with_songs((CardModel){.start_up_ms = 1});
    fixture_send_command(fixture, LINK_PLAY, 0);
    fixture_run(fixture, seconds + 0.2);
    const Notes expected = notes_in_pack(seconds);
    const Notes audio = notes_of(fixture);
    assert_in_range(audio.count, expected.count, expected.count + 20);
    const double start = audio.items[0].time - expected.items[0].time;
    uint32_t next[MIDI_CHANNELS] = {0};
    for (const ReceivedMessage *note = expected.items; note < expected.items + expected.count;
         note++) {
        uint32_t *index = &next[note->status & 0x0F];
        while (*index + 1 < audio.count && audio.items[*index].status != note->status) {
            ++*index;
        }
        const ReceivedMessage *match = &audio.items[(*index)++];
        assert_int_equal(match->first, note->first);
        assert_int_equal(match->second, note->second);
        assert_float_equal((match->time - start), note->time, MOST_ERROR);
    }
    assert_true(keys_down(fixture) <= 5);
    fixture_close(fixture);
}

static void test_notes_are_those_of_the_other_targets(void **state) {
    (void)state;
    check_against_pack(TESELA_SOURCE_DIR "/games/example/nocturne.song", 30);
    RandomGenerator generator = {3};
    for (uint32_t i = 0; i < 12; i++) {
        check_against_pack(random_tune_scratch(&generator), 5);
    }
}

static void test_warns_of_what_cannot_be_played(void **state) {
    (void)state;
    const char *warnings =
        SCRATCH_SONGS(write_sine_wav("hum.wav", 440, 0.1, 0.5), chords_scratch(12));
    assert_contains(warnings, "hum.wav: the Arduino's synthesiser plays notes");
    assert_contains(warnings, "chords.mid: on the Arduino some notes start up to");
    SlaveFixture *fixture = open_with_songs((CardModel){0});
    fixture_send_command(fixture, LINK_PLAY, 0);
    fixture_run(fixture, 0.5);
    assert_int_equal(notes_of(fixture).count, 0);
    fixture_send_command(fixture, LINK_PLAY, 1);
    fixture_run(fixture, 0.5);
    assert_true(notes_of(fixture).count > 0);
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_chords_keep_time_for_a_minute),
        cmocka_unit_test(test_chords_keep_time_while_a_slow_card_is_served),
        cmocka_unit_test(test_a_text_song_becomes_general_midi),
        cmocka_unit_test(test_every_channel_is_silenced_between_songs),
        cmocka_unit_test(test_silence_and_a_lost_card_stop_the_song),
        cmocka_unit_test(test_notes_are_those_of_the_other_targets),
        cmocka_unit_test(test_warns_of_what_cannot_be_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

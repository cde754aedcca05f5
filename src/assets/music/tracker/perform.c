// Each column is a MIDI channel that plays one note at a time, and drums go to the drum channel.
// Columns have their own delays, so events are added out of order and sorted at the end.
#include <math.h>
#include <stdlib.h>

#include "src/assets/music/tracker/score.h"

#define SHORTEST_LOOP_SECONDS 0.05

enum {
    FIRST_VOLUME = FULL_VOLUME / 2,
    WIDEST_BEND = MIDI_NO_BEND / SONG_SEMITONE,
};

// Pitches are in semitones from the column's key.
typedef struct {
    double start;
    double end;
    double from;
    double to;
    double next; // the time of the first step that is not written yet
    bool is_moving;
} Glide;

typedef struct {
    uint32_t channel;
    uint32_t instrument; // NOT_FOUND until it is given or needed
    double volume;
    double delay;
    double time; // of its last event, before which no other may come
    bool has_key;
    uint8_t key;
    Glide glide;
} Column;

typedef struct {
    Score *score;
    Song *song;
    double time;
    double tempo;
    uint32_t cell_count;
    Column columns[MAX_COLUMNS];
} Performance;

static double tick_seconds(const Performance *performance) {
    return 60 / (performance->tempo * TICKS_A_BEAT);
}

static double glide_pitch(const Glide *glide, double time) {
    return time >= glide->end ? glide->to
                              : glide->from + (glide->to - glide->from) * (time - glide->start) /
                                                  (glide->end - glide->start);
}

static void glide_until(Song *song, Column *column, double time) {
    Glide *glide = &column->glide;
    while (glide->is_moving && glide->next <= time) {
        song_add_bend(song, glide->next, column->channel, glide_pitch(glide, glide->next));
        glide->is_moving = glide->next < glide->end;
        glide->next = fmin(glide->next + 1.0 / PACK_STEP_RATE, glide->end);
    }
}

static void bend(Performance *performance, Column *column, const Entry *entry) {
    const int32_t semitones = entry->key - column->key;
    if (abs(semitones) > WIDEST_BEND) {
        error_at(performance->score, entry->note_text,
                 "this bends %d semitones from the note that was struck, and the limit is %d",
                 abs(semitones), WIDEST_BEND);
    }
    const double time = column->time;
    column->glide = (Glide){.start = time,
                            .end = time + entry->value * tick_seconds(performance),
                            .from = glide_pitch(&column->glide, time),
                            .to = semitones,
                            .next = time,
                            .is_moving = true};
}

static void strike(Performance *performance, Column *column, uint8_t key) {
    Song *song = performance->song;
    if (column->instrument == NOT_FOUND) {
        column->instrument = default_instrument(performance->score);
    }
    song_add_program(song, column->time, column->channel, (uint8_t)column->instrument);
    song_add_bend(song, column->time, column->channel, 0);
    song_add(song, column->time, SONG_SOLO_NOTE, column->channel, key, 0);
    column->has_key = true;
    column->key = key;
    column->glide = (Glide){0};
}

static void play_note(Performance *performance, Column *column, const Entry *entry) {
    Song *song = performance->song;
    if (entry->note == NOTE_KEY && entry->effect == EFFECT_BEND && column->has_key) {
        bend(performance, column, entry);
    } else if (entry->note == NOTE_KEY) {
        strike(performance, column, entry->key);
    } else if (entry->note == NOTE_DRUM) {
        song_add_drum(song, column->time, entry->key, midi_loudness(column->volume));
    } else if (entry->note == NOTE_OFF) {
        song_add(song, column->time, SONG_RELEASE, column->channel, 0, 0);
    } else if (entry->note == NOTE_CUT) {
        song_add(song, column->time, MIDI_CONTROL, column->channel, MIDI_ALL_SOUND_OFF, 0);
        column->has_key = false;
    }
}

static void play_entry(Performance *performance, const Entry *entry) {
    Column *column = &performance->columns[entry->column];
    if (entry->effect == EFFECT_DELAY) {
        column->delay = (double)entry->value / PACK_STEP_RATE;
    } else if (entry->effect == EFFECT_TEMPO) {
        performance->tempo = entry->value;
    } else if (entry->effect == EFFECT_INSTRUMENT) {
        column->instrument = entry->value;
    }
    column->time = fmax(column->time, performance->time + column->delay);
    glide_until(performance->song, column, column->time);
    if (entry->effect == EFFECT_VOLUME) {
        column->volume = (double)entry->value / FULL_VOLUME;
        song_add_volume(performance->song, column->time, column->channel, column->volume);
    }
    play_note(performance, column, entry);
}

static void play_pattern(Performance *performance, const SongPattern *pattern) {
    Score *score = performance->score;
    uint32_t tick = 0;
    for (uint32_t i = 0; i < pattern->entries.count; i++) {
        const Entry *entry = &pattern->entries.items[i];
        performance->time += (entry->tick - tick) * tick_seconds(performance);
        tick = entry->tick;
        play_entry(performance, entry);
    }
    performance->time += (pattern->ticks - tick) * tick_seconds(performance);
    performance->cell_count += pattern->entries.count;
    if (performance->time > MAX_SONG_SECONDS) {
        halt_at(score, pattern->name, "with this pattern the song passes the limit of 30 minutes");
    } else if (performance->cell_count > MAX_SONG_EVENTS) {
        halt_at(score, pattern->name,
                "with this pattern the song passes the limit of a million cells played");
    }
}

// What a delay has put past the end of a song that repeats happens at its end.
static void finish(Performance *performance) {
    Song *song = performance->song;
    song->seconds = performance->time;
    for (Column *column = performance->columns; column < performance->columns + MAX_COLUMNS;
         column++) {
        const double end = fmax(column->time, performance->time);
        glide_until(song, column, end);
        if (!song->loops) {
            song_add(song, end, SONG_RELEASE, column->channel, 0, 0);
            song->seconds = fmax(song->seconds, end);
        }
    }
    song_sort(song);
    bool has_notes = false;
    for (uint32_t i = 0; i < song->events.count; i++) {
        has_notes |= event_is_note(&song->events.items[i]);
    }
    const Token place = performance->score->sequence.heading;
    if (song->loops && song->seconds - song->loop_time < SHORTEST_LOOP_SECONDS) {
        error_at(performance->score, place, "the part that repeats takes almost no time");
        advise(performance->score, "a pattern lasts until the time of its END row");
    } else if (!has_notes) {
        warn_at(performance->score, place, "the song plays no note");
    }
}

void perform(Score *score, const Order *order) {
    Song *song = score->song;
    Performance performance = {.score = score, .song = song, .tempo = score->tempo};
    for (uint32_t i = 0; i < MAX_COLUMNS; i++) {
        performance.columns[i] = (Column){
            .channel = i, .instrument = NOT_FOUND, .volume = (double)FIRST_VOLUME / FULL_VOLUME};
        song_add_volume(song, 0, i, performance.columns[i].volume);
    }
    song_add_volume(song, 0, MIDI_DRUM_CHANNEL, 1);
    song->loops = order->loop != NOT_FOUND;
    for (uint32_t i = 0; i < order->patterns.count && !score->lexer.halted; i++) {
        play_pattern(&performance, order->patterns.items[i]);
        song->loop_time = song->loops && i < order->loop ? performance.time : song->loop_time;
    }
    finish(&performance);
}

// Plays the patterns in order, and records the result as a Song's events.
//
// Each column is a MIDI channel that plays one note at a time, and drums go to the drum channel.
// Columns have their own delays, so events are added out of order and sorted at the end.
#include <math.h>
#include <stdlib.h>

#include "src/assets/music/tracker/parser.h"

#define MIN_LOOP_SECONDS 0.05

// The built-in instrument that a column plays until a cell names another.
static const char DEFAULT_INSTRUMENT[] = "LEA";

enum {
    INITIAL_VOLUME = FULL_VOLUME / 2,
    MAX_BEND = MIDI_NO_BEND / SONG_SEMITONE,
};

// A bend in progress. Its pitches are in semitones from the column's key.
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
    double time; // the time of its last event; no later event may come before it
    bool has_key;
    uint8_t key;
    Glide glide;
} Column;

typedef struct {
    SongParser *parser;
    Song *song;
    double time;
    double tempo;
    uint32_t cell_count;
    Column columns[MAX_COLUMNS];
} SongRenderer;

static double tick_seconds(const SongRenderer *renderer) {
    return 60 / (renderer->tempo * TICKS_PER_BEAT);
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
        glide->next = fmin(glide->next + 1.0 / PACK_ENVELOPE_RATE, glide->end);
    }
}

static void start_bend(SongRenderer *renderer, Column *column, const PatternCell *entry) {
    const int32_t semitones = entry->key - column->key;
    if (abs(semitones) > MAX_BEND) {
        error_at(renderer->parser, entry->note_text,
                 "this bends %d semitones from the note that was struck, and the limit is %d",
                 abs(semitones), MAX_BEND);
    }
    const double time = column->time;
    column->glide = (Glide){.start = time,
                            .end = time + entry->value * tick_seconds(renderer),
                            .from = glide_pitch(&column->glide, time),
                            .to = semitones,
                            .next = time,
                            .is_moving = true};
}

static void start_note(SongRenderer *renderer, Column *column, uint8_t key) {
    Song *song = renderer->song;
    if (column->instrument == NOT_FOUND) {
        column->instrument = find_instrument(renderer->parser, token_of(DEFAULT_INSTRUMENT));
    }
    song_add_program(song, column->time, column->channel, (uint8_t)column->instrument);
    song_add_bend(song, column->time, column->channel, 0);
    song_add(song, column->time, SONG_SOLO_NOTE, column->channel, key, 0);
    column->has_key = true;
    column->key = key;
    column->glide = (Glide){0};
}

static void play_note(SongRenderer *renderer, Column *column, const PatternCell *entry) {
    Song *song = renderer->song;
    if (entry->note == NOTE_KEY && entry->effect == EFFECT_BEND && column->has_key) {
        start_bend(renderer, column, entry);
    } else if (entry->note == NOTE_KEY) {
        start_note(renderer, column, entry->key);
    } else if (entry->note == NOTE_DRUM) {
        song_add_drum(song, column->time, entry->key, midi_loudness(column->volume));
    } else if (entry->note == NOTE_OFF) {
        song_add(song, column->time, SONG_RELEASE, column->channel, 0, 0);
    } else if (entry->note == NOTE_CUT) {
        song_add(song, column->time, MIDI_CONTROL, column->channel, MIDI_ALL_SOUND_OFF, 0);
        column->has_key = false;
    }
}

static void play_entry(SongRenderer *renderer, const PatternCell *entry) {
    Column *column = &renderer->columns[entry->column];
    if (entry->effect == EFFECT_DELAY) {
        column->delay = (double)entry->value / PACK_ENVELOPE_RATE;
    } else if (entry->effect == EFFECT_TEMPO) {
        renderer->tempo = entry->value;
    } else if (entry->effect == EFFECT_INSTRUMENT) {
        column->instrument = entry->value;
    }
    column->time = fmax(column->time, renderer->time + column->delay);
    glide_until(renderer->song, column, column->time);
    if (entry->effect == EFFECT_VOLUME) {
        column->volume = (double)entry->value / FULL_VOLUME;
        song_add_volume(renderer->song, column->time, column->channel, column->volume);
    }
    play_note(renderer, column, entry);
}

static void play_pattern(SongRenderer *renderer, const SongPattern *pattern) {
    SongParser *parser = renderer->parser;
    uint32_t tick = 0;
    for (uint32_t i = 0; i < pattern->entries.count; i++) {
        const PatternCell *entry = &pattern->entries.items[i];
        renderer->time += (entry->tick - tick) * tick_seconds(renderer);
        tick = entry->tick;
        play_entry(renderer, entry);
    }
    renderer->time += (pattern->ticks - tick) * tick_seconds(renderer);
    renderer->cell_count += pattern->entries.count;
    if (renderer->time > MAX_SONG_SECONDS) {
        halt_at(parser, pattern->name, "with this pattern the song passes the limit of 30 minutes");
    } else if (renderer->cell_count > MAX_SONG_EVENTS) {
        halt_at(parser, pattern->name,
                "with this pattern the song passes the limit of a million cells played");
    }
}

// In a song that repeats, an event that a delay has pushed past the end happens at the end.
static void finish_song(SongRenderer *renderer) {
    Song *song = renderer->song;
    song->seconds = renderer->time;
    for (Column *column = renderer->columns; column < renderer->columns + MAX_COLUMNS; column++) {
        const double end = fmax(column->time, renderer->time);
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
    const Token place = renderer->parser->sequence_heading;
    if (song->loops && song->seconds - song->loop_time < MIN_LOOP_SECONDS) {
        error_at(renderer->parser, place, "the part that repeats takes almost no time");
        advise(renderer->parser, "a pattern lasts until the time of its END row");
    } else if (!has_notes) {
        warn_at(renderer->parser, place, "the song plays no note");
    }
}

void render_song(SongParser *parser, const PlayOrder *order) {
    Song *song = parser->song;
    SongRenderer renderer = {.parser = parser, .song = song, .tempo = parser->tempo};
    for (uint32_t i = 0; i < MAX_COLUMNS; i++) {
        renderer.columns[i] = (Column){
            .channel = i, .instrument = NOT_FOUND, .volume = (double)INITIAL_VOLUME / FULL_VOLUME};
        song_add_volume(song, 0, i, renderer.columns[i].volume);
    }
    song_add_volume(song, 0, MIDI_DRUM_CHANNEL, 1);
    song->loops = order->loop != NOT_FOUND;
    for (uint32_t i = 0; i < order->patterns.count && !parser->lexer.halted; i++) {
        play_pattern(&renderer, order->patterns.items[i]);
        song->loop_time = song->loops && i < order->loop ? renderer.time : song->loop_time;
    }
    finish_song(&renderer);
}

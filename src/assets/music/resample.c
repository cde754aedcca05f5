// Makes a resampled copy of an instrument's clip for each key that it is played at. The mixer plays
// a clip at its own speed for less than half of what any other speed costs, and without aliasing. A
// copy is only as long as its longest note. Notes that bend keep the original clip. If the copies
// would take too much room, so do the notes that are heard least.
#include "src/assets/music/song.h"

#include <math.h>

enum {
    MAX_RESAMPLED_BYTES = 1 << 20, // for one song
    // A loop's length is rounded to whole words, so it is repeated until the rounding puts it out
    // of tune by less than a cent.
    MIN_LOOP_SAMPLES = 4096,
    WORD_BYTES = 4,
    NOTE_TAIL_SAMPLES = 3 * PACK_BLOCK_SAMPLES, // how long a note may sound after its end
};

// The notes of one instrument at one key.
typedef struct {
    uint8_t instrument;
    uint8_t key;
    double longest_seconds; // infinite if a note may never end
    double total_seconds;
    bool is_considered;
    bool has_copy;
    uint8_t copy;
} KeyUsage;

typedef struct {
    SongEvent *program; // the program event before the note; null if there is no note
    uint32_t usage;
    double start;
    bool bends;
} SampleNote;

typedef struct {
    Song *song;
    LIST(KeyUsage) usages;
    LIST(SampleNote) notes;
    uint32_t *usage_numbers; // by instrument and key, counting from 1
} NoteAnalysis;

// ---- Which keys are played, and for how long ----

static bool can_be_copied(const Instrument *instrument) {
    const Envelope *pitch = &instrument->pitch;
    return instrument->clip.count > 0 && pitch->steps.count == 1 && pitch->steps.items[0] == 0;
}

static uint32_t usage_index(NoteAnalysis *analysis, uint8_t instrument, uint8_t key) {
    uint32_t *number = &analysis->usage_numbers[instrument * MIDI_KEYS + key];
    if (*number == 0) {
        LIST_PUSH(analysis->song->arena, &analysis->usages,
                  (KeyUsage){.instrument = instrument, .key = key});
        *number = analysis->usages.count;
    }
    return *number - 1;
}

static bool is_bend(const SongEvent *event) {
    return event_kind(event) == MIDI_BEND && (event->second << 7 | event->first) != MIDI_NO_BEND;
}

static bool ends_note(const SongEvent *event) {
    return event_kind(event) == SONG_SOLO_NOTE ||
           (event_kind(event) == MIDI_CONTROL && event->first == MIDI_ALL_SOUND_OFF);
}

static void finish_note(NoteAnalysis *analysis, SampleNote *note, double end) {
    if (note->program && !note->bends) {
        KeyUsage *usage = &analysis->usages.items[note->usage];
        usage->longest_seconds = fmax(usage->longest_seconds, end - note->start);
        usage->total_seconds += fmin(end, analysis->song->seconds) - note->start;
        LIST_PUSH(analysis->song->arena, &analysis->notes, *note);
    }
    note->program = NULL;
}

// A channel's last note continues into the song's second time round.
static void finish_last_note(NoteAnalysis *analysis, SampleNote *note, uint32_t channel) {
    const Song *song = analysis->song;
    for (uint32_t i = 0; song->loops && note->program && i < song->events.count; i++) {
        const SongEvent *event = &song->events.items[i];
        if (event_channel(event) != channel || event->time < song->loop_time) {
            continue;
        }
        if (ends_note(event)) {
            finish_note(analysis, note, song->seconds + event->time - song->loop_time);
        }
        note->bends |= is_bend(event);
    }
    finish_note(analysis, note, INFINITY);
}

// Only a text song has samples, and its channels play one note at a time.
static void analyse_channel(NoteAnalysis *analysis, uint32_t channel) {
    const Song *song = analysis->song;
    SongEvent *program = NULL;
    SampleNote note = {0};
    for (uint32_t i = 0; i < song->events.count; i++) {
        SongEvent *event = &song->events.items[i];
        if (event_channel(event) != channel) {
            continue;
        }
        program = event_kind(event) == MIDI_PROGRAM ? event : program;
        note.bends |= is_bend(event);
        if (ends_note(event)) {
            finish_note(analysis, &note, event->time);
        }
        if (event_kind(event) == SONG_SOLO_NOTE && program &&
            can_be_copied(&song->instruments.items[program->second])) {
            note = (SampleNote){program, usage_index(analysis, program->second, event->first),
                                event->time, false};
        }
    }
    finish_last_note(analysis, &note, channel);
}

// ---- Copies ----

static double sample_at(const AudioClip *clip, uint64_t index) {
    if (index < clip->count) {
        return clip->samples[index];
    }
    const uint32_t loop = clip->count - clip->loop_start;
    return clip->loops ? clip->samples[clip->loop_start + (index - clip->count) % loop] : 0;
}

// The mean of the clip over a range of positions, taking each sample to last until the next.
static double mean_between(const AudioClip *clip, double from, double to) {
    double sum = 0;
    for (uint64_t i = (uint64_t)from; (double)i < to; i++) {
        const double start = (double)i > from ? (double)i : from;
        sum += sample_at(clip, i) * (((double)i + 1 < to ? (double)i + 1 : to) - start);
    }
    return sum / (to - from);
}

typedef struct {
    double speed;
    double count;
    double loop; // its length, or 0
} CopyPlan;

static CopyPlan plan_copy(const Instrument *instrument, double semitones, double seconds) {
    const AudioClip *clip = &instrument->clip;
    const double speed = exp2(semitones / 12);
    const double needed = ceil(seconds * CLIP_RATE) + NOTE_TAIL_SAMPLES;
    if (!clip->loops) {
        return (CopyPlan){speed, fmin(ceil(clip->count / speed), needed), 0};
    }
    const double once = clip->count - clip->loop_start;
    const double repeated = once * ceil(MIN_LOOP_SAMPLES * speed / once);
    const double loop = WORD_BYTES * round(repeated / speed / WORD_BYTES);
    const CopyPlan whole = {repeated / loop, ceil(clip->loop_start * loop / repeated) + loop, loop};
    return whole.count < needed ? whole : (CopyPlan){speed, needed, 0};
}

static AudioClip make_copy(const Instrument *instrument, CopyPlan plan, Arena *arena) {
    const uint32_t count = (uint32_t)plan.count;
    // A mean over exactly one sample's length is linear interpolation, which suits all but noise.
    const double width = instrument->is_noise ? plan.speed : fmax(plan.speed, 1);
    int16_t *samples = ARENA_NEW(arena, int16_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const double from = i * plan.speed;
        samples[i] = clip_sample(mean_between(&instrument->clip, from, from + width) / 32768);
    }
    return (AudioClip){.samples = samples,
                       .count = count,
                       .loops = plan.loop > 0,
                       .loop_start = plan.loop > 0 ? count - (uint32_t)plan.loop : 0};
}

// Returns the size of the copy, or 0 if it would be larger than `room` and so is not made.
static uint32_t add_copy(Song *song, KeyUsage *usage, uint32_t room) {
    Instrument copy = song->instruments.items[usage->instrument];
    const double pitch = fmin(usage->key * SONG_SEMITONE, copy.top);
    const CopyPlan plan =
        plan_copy(&copy, (pitch - copy.root) / SONG_SEMITONE, usage->longest_seconds);
    if (plan.count > room) {
        return 0;
    }
    copy.clip = make_copy(&copy, plan, song->arena);
    copy.root = copy.top = (uint16_t)pitch;
    usage->copy = song_add_instrument(song, copy);
    usage->has_copy = true;
    return copy.clip.count;
}

static KeyUsage *most_heard_remaining(const NoteAnalysis *analysis) {
    KeyUsage *best = NULL;
    for (uint32_t i = 0; i < analysis->usages.count; i++) {
        KeyUsage *usage = &analysis->usages.items[i];
        best = !usage->is_considered && usage->total_seconds > (best ? best->total_seconds : 0)
                   ? usage
                   : best;
    }
    return best;
}

static void drop_unplayed_clips(Song *song) {
    bool is_played[MAX_INSTRUMENTS] = {0};
    for (uint32_t i = 0; i < song->events.count; i++) {
        const SongEvent *event = &song->events.items[i];
        is_played[event->second] |= event_kind(event) == MIDI_PROGRAM;
    }
    for (uint32_t i = 0; i < song->instruments.count; i++) {
        if (!is_played[i] && !song->instruments.items[i].drum) {
            song->instruments.items[i].clip = (AudioClip){0};
        }
    }
}

void song_resample_clips(Song *song) {
    const size_t key_count = (size_t)song->instruments.count * MIDI_KEYS;
    NoteAnalysis analysis = {song, .usage_numbers = ARENA_NEW(song->arena, uint32_t, key_count)};
    for (uint32_t channel = 0; channel < PACK_VOICES; channel++) {
        analyse_channel(&analysis, channel);
    }
    uint32_t room = MAX_RESAMPLED_BYTES;
    for (KeyUsage *usage;
         song->instruments.count < MAX_INSTRUMENTS && (usage = most_heard_remaining(&analysis));) {
        usage->is_considered = true;
        room -= add_copy(song, usage, room);
    }
    for (uint32_t i = 0; i < analysis.notes.count; i++) {
        const KeyUsage *usage = &analysis.usages.items[analysis.notes.items[i].usage];
        if (usage->has_copy) {
            analysis.notes.items[i].program->second = usage->copy;
        }
    }
    drop_unplayed_clips(song);
}

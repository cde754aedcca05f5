// The mixer plays a clip at its own speed for less than half of what any other speed costs, and
// with no false overtones. A copy is as long as its longest note. Notes that bend keep the
// original, and so do those that sound least, if the copies would take too much room.
#include "src/assets/music/retune.h"

#include <math.h>

enum {
    // A loop is a whole number of words, so it is repeated until the rounding is under a cent.
    SHORTEST_LOOP = 4096,
    WORD = 4,
    LATE_AND_FADING = 3 * PACK_BLOCK_SAMPLES, // that a note may outlast its time by
};

// The notes of one instrument at one key.
typedef struct {
    uint8_t instrument;
    uint8_t key;
    double longest; // in seconds; infinite if a note may never end
    double total;
    bool is_considered;
    bool has_copy;
    uint8_t copy;
} Use;

typedef struct {
    SongEvent *program; // that precedes it; null if there is none
    uint32_t use;
    double start;
    bool bends;
} SampleNote;

typedef struct {
    Song *song;
    LIST(Use) uses;
    LIST(SampleNote) notes;
    uint32_t *use_numbers; // by instrument and key, counting from 1
} Survey;

// ---- Which keys are played, and for how long ----

static bool can_be_copied(const Instrument *instrument) {
    const Envelope *pitch = &instrument->pitch;
    return instrument->clip.count > 0 && pitch->steps.count == 1 && pitch->steps.items[0] == 0;
}

static uint32_t use_of(Survey *survey, uint8_t instrument, uint8_t key) {
    uint32_t *number = &survey->use_numbers[instrument * MIDI_KEYS + key];
    if (*number == 0) {
        LIST_PUSH(survey->song->arena, &survey->uses, (Use){.instrument = instrument, .key = key});
        *number = survey->uses.count;
    }
    return *number - 1;
}

static bool is_bent(const SongEvent *bend) {
    return (bend->second << 7 | bend->first) != MIDI_NO_BEND;
}

static bool silences(const SongEvent *event) {
    return event_kind(event) == SONG_SOLO_NOTE ||
           (event_kind(event) == MIDI_CONTROL && event->first == MIDI_ALL_SOUND_OFF);
}

static void finish_note(Survey *survey, SampleNote *note, double end) {
    if (note->program && !note->bends) {
        Use *use = &survey->uses.items[note->use];
        use->longest = fmax(use->longest, end - note->start);
        use->total += fmin(end, survey->song->seconds) - note->start;
        LIST_PUSH(survey->song->arena, &survey->notes, *note);
    }
    note->program = NULL;
}

// The last note goes on into the song's second time round.
static void finish_last_note(Survey *survey, SampleNote *note, uint32_t channel) {
    const Song *song = survey->song;
    for (uint32_t i = 0; song->loops && note->program && i < song->events.count; i++) {
        const SongEvent *event = &song->events.items[i];
        if (event_channel(event) != channel || event->time < song->loop_time) {
            continue;
        }
        if (silences(event)) {
            finish_note(survey, note, song->seconds + event->time - song->loop_time);
        }
        note->bends |= event_kind(event) == MIDI_BEND && is_bent(event);
    }
    finish_note(survey, note, INFINITY);
}

// Only a text song has samples, and its channels play one note at a time.
static void survey_channel(Survey *survey, uint32_t channel) {
    const Song *song = survey->song;
    SongEvent *program = NULL;
    SampleNote note = {0};
    for (uint32_t i = 0; i < song->events.count; i++) {
        SongEvent *event = &song->events.items[i];
        if (event_channel(event) != channel) {
            continue;
        }
        program = event_kind(event) == MIDI_PROGRAM ? event : program;
        note.bends |= event_kind(event) == MIDI_BEND && is_bent(event);
        if (silences(event)) {
            finish_note(survey, &note, event->time);
        }
        if (event_kind(event) == SONG_SOLO_NOTE && program &&
            can_be_copied(&song->instruments.items[program->second])) {
            note = (SampleNote){program, use_of(survey, program->second, event->first), event->time,
                                false};
        }
    }
    finish_last_note(survey, &note, channel);
}

// ---- Copies ----

static double sample_at(const Clip *clip, uint64_t index) {
    if (index < clip->count) {
        return clip->samples[index];
    }
    const uint32_t loop = clip->count - clip->loop_start;
    return clip->loops ? clip->samples[clip->loop_start + (index - clip->count) % loop] : 0;
}

// Each sample is taken to last until the next.
static double mean_between(const Clip *clip, double from, double to) {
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
    const Clip *clip = &instrument->clip;
    const double speed = exp2(semitones / 12);
    const double needed = ceil(seconds * CLIP_RATE) + LATE_AND_FADING;
    if (!clip->loops) {
        return (CopyPlan){speed, fmin(ceil(clip->count / speed), needed), 0};
    }
    const double once = clip->count - clip->loop_start;
    const double repeated = once * ceil(SHORTEST_LOOP * speed / once);
    const double loop = WORD * round(repeated / speed / WORD);
    const CopyPlan whole = {repeated / loop, ceil(clip->loop_start * loop / repeated) + loop, loop};
    return whole.count < needed ? whole : (CopyPlan){speed, needed, 0};
}

static Clip make_copy(const Instrument *instrument, CopyPlan plan, Arena *arena) {
    const uint32_t count = (uint32_t)plan.count;
    // A mean over the length of one sample is a point on the line between two.
    const double width = instrument->is_noise ? plan.speed : fmax(plan.speed, 1);
    int16_t *samples = ARENA_NEW(arena, int16_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const double from = i * plan.speed;
        samples[i] = clip_sample(mean_between(&instrument->clip, from, from + width) / 32768);
    }
    return (Clip){.samples = samples,
                  .count = count,
                  .loops = plan.loop > 0,
                  .loop_start = plan.loop > 0 ? count - (uint32_t)plan.loop : 0};
}

// Returns the bytes that it takes, which are none if `room` is too few.
static uint32_t add_copy(Song *song, Use *use, uint32_t room) {
    Instrument copy = song->instruments.items[use->instrument];
    const double pitch = fmin(use->key * SONG_SEMITONE, copy.top);
    const CopyPlan plan = plan_copy(&copy, (pitch - copy.root) / SONG_SEMITONE, use->longest);
    if (plan.count > room) {
        return 0;
    }
    copy.clip = make_copy(&copy, plan, song->arena);
    copy.root = copy.top = (uint16_t)pitch;
    use->copy = song_add_instrument(song, copy);
    use->has_copy = true;
    return copy.clip.count;
}

static Use *most_heard_of_the_rest(const Survey *survey) {
    Use *most = NULL;
    for (uint32_t i = 0; i < survey->uses.count; i++) {
        Use *use = &survey->uses.items[i];
        most = !use->is_considered && use->total > (most ? most->total : 0) ? use : most;
    }
    return most;
}

static void drop_unplayed_clips(Song *song) {
    bool is_played[MAX_INSTRUMENTS] = {0};
    for (uint32_t i = 0; i < song->events.count; i++) {
        const SongEvent *event = &song->events.items[i];
        is_played[event->second] |= event_kind(event) == MIDI_PROGRAM;
    }
    for (uint32_t i = 0; i < song->instruments.count; i++) {
        if (!is_played[i] && !song->instruments.items[i].drum) {
            song->instruments.items[i].clip = (Clip){0};
        }
    }
}

void song_retune(Song *song) {
    const size_t key_count = (size_t)song->instruments.count * MIDI_KEYS;
    Survey survey = {song, .use_numbers = ARENA_NEW(song->arena, uint32_t, key_count)};
    for (uint32_t channel = 0; channel < PACK_VOICES; channel++) {
        survey_channel(&survey, channel);
    }
    uint32_t room = MAX_RETUNED_BYTES;
    for (Use *use;
         song->instruments.count < MAX_INSTRUMENTS && (use = most_heard_of_the_rest(&survey));) {
        use->is_considered = true;
        room -= add_copy(song, use, room);
    }
    for (uint32_t i = 0; i < survey.notes.count; i++) {
        const Use *use = &survey.uses.items[survey.notes.items[i].use];
        if (use->has_copy) {
            survey.notes.items[i].program->second = use->copy;
        }
    }
    drop_unplayed_clips(song);
}

// The peaks of the sounding notes are added up as each note starts. The song is scaled so that
// nine such sums in ten leave room for an effect; the mixer turns the rest down as they pass.
// With only 8 bits on the GBA, a song any quieter would hiss.
#include "src/assets/music/balance.h"

#include <math.h>
#include <stdlib.h>

#define USUAL_SUM 0.72
#define LOUDEST_NOTE 0.26 // or a solo would be far louder than a band
#define MOST_GAIN 40.0
#define DRUM_SECONDS 0.1

typedef struct {
    const Instrument *instrument; // null if there is none
    double start;
    double velocity; // as an amplitude
    uint32_t channel;
    uint32_t key;
} Sounding;

typedef struct {
    Sounding notes[PACK_VOICES];
    const Instrument *instruments[MIDI_CHANNELS];
    double volumes[MIDI_CHANNELS];
    double loudest_note;
} Stage;

static double amplitude_of(uint32_t loudness) {
    return (double)(loudness * loudness) / (MIDI_LOUDEST * MIDI_LOUDEST);
}

// The most that an envelope reaches in the few steps from `seconds` on.
static double envelope_near(const Envelope *envelope, double seconds) {
    const uint32_t last = envelope->exit - 1U;
    const uint32_t first = (uint32_t)fmin(seconds * PACK_STEP_RATE, last);
    double most = 0;
    for (uint32_t i = first; i <= last && i < first + PACK_STEP_RATE / 4; i++) {
        most = fmax(most, envelope->steps.items[i]);
    }
    return most / PACK_UNITY;
}

static double peak_of(const Stage *stage, const Sounding *note, double time) {
    const Instrument *instrument = note->instrument;
    if (!instrument) {
        return 0;
    }
    const double age = time - note->start;
    const Clip *clip = &instrument->clip;
    const double lasts = instrument->drum ? DRUM_SECONDS : (double)clip->count / CLIP_RATE;
    if (clip->count && !clip->loops && age > lasts) {
        return 0;
    }
    return instrument->level * note->velocity * stage->volumes[note->channel] *
           envelope_near(&instrument->volume, age);
}

static void stop(Stage *stage, const SongEvent *event) {
    for (Sounding *note = stage->notes; note < stage->notes + PACK_VOICES; note++) {
        const bool is_one_key = event_kind(event) <= MIDI_NOTE_ON;
        if (note->channel == event_channel(event) && (!is_one_key || note->key == event->first)) {
            note->instrument = NULL;
        }
    }
}

// Returns the sum of all the peaks.
static double start(Stage *stage, const Song *song, const SongEvent *event) {
    const uint32_t channel = event_channel(event);
    const Sounding note = {
        channel == MIDI_DRUM_CHANNEL ? song_drum(song, event->first) : stage->instruments[channel],
        event->time, event_kind(event) == MIDI_NOTE_ON ? amplitude_of(event->second) : 1, channel,
        event->first};
    double peaks[PACK_VOICES];
    double sum = 0;
    uint32_t faintest = 0;
    for (uint32_t i = 0; i < PACK_VOICES; i++) {
        peaks[i] = peak_of(stage, &stage->notes[i], event->time);
        sum += peaks[i];
        faintest = peaks[i] < peaks[faintest] ? i : faintest;
    }
    stage->notes[faintest] = note;
    return sum - peaks[faintest] + peak_of(stage, &note, event->time);
}

// A swell counts too, or a note that starts from nothing would be taken for a faint one.
static void listen_for_loudest(Stage *stage, double time) {
    for (const Sounding *note = stage->notes; note < stage->notes + PACK_VOICES; note++) {
        const double share = note->instrument && note->instrument->clip.count ? 0.6 : 1;
        stage->loudest_note = fmax(stage->loudest_note, share * peak_of(stage, note, time));
    }
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double gain_for(const Song *song) {
    Stage stage = {0};
    double *sums = ARENA_NEW(song->arena, double, song->events.count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < song->events.count; i++) {
        const SongEvent *event = &song->events.items[i];
        const uint32_t kind = event_kind(event);
        if (kind == MIDI_PROGRAM) {
            stage.instruments[event_channel(event)] = &song->instruments.items[event->second];
        } else if (kind == MIDI_CONTROL && event->first == MIDI_VOLUME) {
            stage.volumes[event_channel(event)] = amplitude_of(event->second);
            listen_for_loudest(&stage, event->time);
        } else if (kind != MIDI_BEND) {
            stop(&stage, event);
        }
        if (event_is_note(event)) {
            sums[count++] = start(&stage, song, event);
            listen_for_loudest(&stage, event->time);
        }
    }
    qsort(sums, count, sizeof *sums, ascending);
    return 1 / fmax(fmax(sums[count * 9 / 10] / USUAL_SUM, stage.loudest_note / LOUDEST_NOTE),
                    1 / MOST_GAIN);
}

void song_balance(Song *song) {
    const double gain = gain_for(song) * song->loudness;
    for (uint32_t i = 0; i < song->instruments.count; i++) {
        song->instruments.items[i].level *= gain;
    }
}

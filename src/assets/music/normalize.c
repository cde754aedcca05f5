// Sets a song's overall level. As each note starts, the peaks of all the sounding notes are added
// up. The song is scaled so that nine such sums in ten leave room for a sound effect, and the mixer
// turns the others down as they pass. The GBA has only 8 bits, so a song that was any quieter would
// hiss.
#include "src/assets/music/song.h"

#include <math.h>
#include <stdlib.h>

#define TARGET_PEAK_SUM 0.72
#define MAX_NOTE_PEAK 0.26 // without this limit a solo would be far louder than a band
#define MAX_GAIN 40.0
#define DRUM_SECONDS 0.1

typedef struct {
    const Instrument *instrument; // null if there is none
    double start_time;
    double velocity; // as an amplitude
    uint32_t channel;
    uint32_t key;
} ActiveNote;

typedef struct {
    ActiveNote notes[PACK_VOICES];
    const Instrument *instruments[MIDI_CHANNELS];
    double volumes[MIDI_CHANNELS];
    double loudest_note;
} MixState;

static double amplitude_of(uint32_t loudness) {
    return (double)(loudness * loudness) / (MIDI_MAX_VOLUME * MIDI_MAX_VOLUME);
}

// The envelope's highest value in the quarter of a second from `seconds` on.
static double envelope_peak(const Envelope *envelope, double seconds) {
    const uint32_t last = envelope->exit - 1U;
    const uint32_t first = (uint32_t)fmin(seconds * PACK_ENVELOPE_RATE, last);
    double max = 0;
    for (uint32_t i = first; i <= last && i < first + PACK_ENVELOPE_RATE / 4; i++) {
        max = fmax(max, envelope->steps.items[i]);
    }
    return max / PACK_UNITY;
}

static double peak_of(const MixState *mix, const ActiveNote *note, double time) {
    const Instrument *instrument = note->instrument;
    if (!instrument) {
        return 0;
    }
    const double age = time - note->start_time;
    const AudioClip *clip = &instrument->clip;
    const double duration = instrument->drum ? DRUM_SECONDS : (double)clip->count / CLIP_RATE;
    if (clip->count && !clip->loops && age > duration) {
        return 0;
    }
    return instrument->level * note->velocity * mix->volumes[note->channel] *
           envelope_peak(&instrument->volume, age);
}

static void stop_notes(MixState *mix, const SongEvent *event) {
    for (ActiveNote *note = mix->notes; note < mix->notes + PACK_VOICES; note++) {
        const bool is_one_key = event_kind(event) <= MIDI_NOTE_ON;
        if (note->channel == event_channel(event) && (!is_one_key || note->key == event->first)) {
            note->instrument = NULL;
        }
    }
}

// Gives the note the quietest voice, and returns the sum of all the voices' peaks.
static double start_note(MixState *mix, const Song *song, const SongEvent *event) {
    const uint32_t channel = event_channel(event);
    const ActiveNote note = {
        channel == MIDI_DRUM_CHANNEL ? song_drum(song, event->first) : mix->instruments[channel],
        event->time, event_kind(event) == MIDI_NOTE_ON ? amplitude_of(event->second) : 1, channel,
        event->first};
    double peaks[PACK_VOICES];
    double sum = 0;
    uint32_t quietest = 0;
    for (uint32_t i = 0; i < PACK_VOICES; i++) {
        peaks[i] = peak_of(mix, &mix->notes[i], event->time);
        sum += peaks[i];
        quietest = peaks[i] < peaks[quietest] ? i : quietest;
    }
    mix->notes[quietest] = note;
    return sum - peaks[quietest] + peak_of(mix, &note, event->time);
}

// This is also called when a channel's volume changes. Otherwise a note that swells from silence
// would be taken for a quiet one.
static void update_loudest_note(MixState *mix, double time) {
    for (const ActiveNote *note = mix->notes; note < mix->notes + PACK_VOICES; note++) {
        const double share = note->instrument && note->instrument->clip.count ? 0.6 : 1;
        mix->loudest_note = fmax(mix->loudest_note, share * peak_of(mix, note, time));
    }
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

void song_normalize(Song *song) {
    MixState mix = {0};
    double *sums = ARENA_NEW(song->arena, double, song->events.count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < song->events.count; i++) {
        const SongEvent *event = &song->events.items[i];
        const uint32_t kind = event_kind(event);
        if (kind == MIDI_PROGRAM) {
            mix.instruments[event_channel(event)] = &song->instruments.items[event->second];
        } else if (kind == MIDI_CONTROL && event->first == MIDI_VOLUME) {
            mix.volumes[event_channel(event)] = amplitude_of(event->second);
            update_loudest_note(&mix, event->time);
        } else if (kind != MIDI_BEND) {
            stop_notes(&mix, event);
        }
        if (event_is_note(event)) {
            sums[count++] = start_note(&mix, song, event);
            update_loudest_note(&mix, event->time);
        }
    }
    qsort(sums, count, sizeof *sums, compare_doubles);
    const double gain =
        song->loudness *
        (1 / fmax(fmax(sums[count * 9 / 10] / TARGET_PEAK_SUM, mix.loudest_note / MAX_NOTE_PEAK),
                  1 / MAX_GAIN));
    for (uint32_t i = 0; i < song->instruments.count; i++) {
        song->instruments.items[i].level *= gain;
    }
}

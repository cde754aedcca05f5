// Writes the pack's audio section. Every effect is synthesized or decoded here, at build time, so
// that a console only has to add up samples.
//
// Clips are stored uncompressed, at 8 bits a sample. Each is scaled up to fill those bits, and its
// level says how far to scale it back. A clip that starts or stops away from zero gets a short fade
// there, so the mixer need not soften either end.
#include "src/pack/audio.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "src/assets/music/tracker/tracker.h"
#include "src/base/pack_array.h"

// ---- Clips ----

typedef struct {
    AudioClip clip;
    uint32_t max_speed;
    PackClip stored; // its level is the clip's own peak
} WrittenClip;

typedef struct {
    Arena *arena;
    Buffer *pack;
    LIST(WrittenClip) written;
} ClipWriter;

enum {
    FADE_IN = 32, // samples
    FADE_OUT = 128,
    SILENCE = 128,
    MAX_COMPARED_CLIPS = 64, // only the latest, which are the likeliest to repeat
};

static void fade(uint8_t *edge, uint32_t count, ptrdiff_t direction, uint32_t length) {
    if (abs(*edge - SILENCE) <= 2) {
        return;
    }
    for (uint32_t i = 0; i < length && i < count; i++, edge += direction) {
        *edge = (uint8_t)(SILENCE + (*edge - SILENCE) * (int32_t)i / (int32_t)length);
    }
}

static PackClip store_clip(const AudioClip *clip, uint32_t max_speed, Buffer *pack) {
    int32_t peak = 0;
    for (uint32_t i = 0; i < clip->count; i++) {
        peak = max_i32(peak, abs(clip->samples[i]));
    }
    if (peak == 0) {
        return (PackClip){0};
    }
    // A loop's points are moved later, so that the loop does not include the fade-in.
    const uint32_t shift = clip->loops ? FADE_IN : 0;
    const uint32_t size = clip->count + shift + (max_speed + 1) * PACK_BLOCK_SAMPLES;
    const PackOffset at = buffer_reserve(pack, size, sizeof(uint32_t));
    uint8_t *bytes = buffer_at(pack, at);
    const float scale = (float)INT8_MAX / (float)peak;
    for (uint32_t i = 0; i < clip->count; i++) {
        bytes[i] = (uint8_t)((float)clip->samples[i] * scale + (SILENCE + 0.5F));
    }
    for (uint32_t i = clip->count; i < size; i++) {
        bytes[i] = clip->loops ? bytes[i - (clip->count - clip->loop_start)] : SILENCE;
    }
    fade(bytes, clip->count, 1, FADE_IN);
    if (!clip->loops) {
        fade(bytes + clip->count - 1, clip->count, -1, FADE_OUT);
    }
    return (PackClip){at, clip->count + shift,
                      clip->loops ? clip->loop_start + shift : PACK_NO_LOOP, (uint32_t)peak};
}

static bool clips_equal(const AudioClip *a, const AudioClip *b) {
    return a->count == b->count && a->loops == b->loops && a->loop_start == b->loop_start &&
           memcmp(a->samples, b->samples, a->count * sizeof *a->samples) == 0;
}

static PackClip find_or_store(ClipWriter *writer, const AudioClip *clip, uint32_t max_speed) {
    for (uint32_t i = 1; i <= writer->written.count && i <= MAX_COMPARED_CLIPS; i++) {
        const WrittenClip *earlier = &writer->written.items[writer->written.count - i];
        if (earlier->max_speed >= max_speed && clips_equal(&earlier->clip, clip)) {
            return earlier->stored;
        }
    }
    const WrittenClip written = {*clip, max_speed, store_clip(clip, max_speed, writer->pack)};
    LIST_PUSH(writer->arena, &writer->written, written);
    return written.stored;
}

// `gain` multiplies the clip's samples. Equal clips are stored only once.
static PackClip write_clip(ClipWriter *writer, const AudioClip *clip, double gain,
                           uint32_t max_speed) {
    PackClip stored = clip->count ? find_or_store(writer, clip, max_speed) : (PackClip){0};
    stored.level = (uint32_t)lround(stored.level * gain);
    return stored;
}

// ---- Decoding files ----

// These levels leave room for music and an effect to play together, most of the time.
#define RECORDING_GAIN 0.75
#define MAX_EFFECT_LEVEL (PACK_FULL_SCALE * 6 / 10)

_Static_assert((int)CLIP_RATE == (int)PACK_SAMPLE_RATE, "clips are stored as they are made");

typedef struct {
    PackOptions options;
    Diagnostics *diagnostics;
    Buffer *pack;
    ClipWriter clips;
    double recorded_seconds;
    bool is_full; // it has passed a limit on the game as a whole
} AudioWriter;

// Reports the problem, if there is one. Returns true if there is none.
static bool report_problem(AudioWriter *writer, const GameFile *file, const char *problem) {
    if (problem && file->location.place.line) {
        diagnostics_at(writer->diagnostics, SEVERITY_ERROR, file->location,
                       arena_format(writer->clips.arena, "%s: %s", file->file.path, problem));
    } else if (problem) {
        diagnostics_error(writer->diagnostics, problem);
    }
    return !problem;
}

static void count_recording(AudioWriter *writer, const GameFile *file, double seconds) {
    writer->recorded_seconds += seconds;
    if (writer->recorded_seconds > MAX_RECORDED_SECONDS && !writer->is_full) {
        writer->is_full = true;
        report_problem(writer, file,
                       arena_format(writer->clips.arena,
                                    "with it the game's recordings pass the limit of %d minutes",
                                    MAX_RECORDED_SECONDS / 60));
    }
}

// WAV files are measured before any is decoded. A module's length is known only once it has been
// played.
static void count_wavs(AudioWriter *writer, const Game *game) {
    for (uint32_t i = 0; i < game->sound_count + game->song_count; i++) {
        const GameFile *file =
            i < game->sound_count ? game->sounds[i].wav : &game->songs[i - game->sound_count];
        if (file && recording_kind(&file->file) == RECORDING_WAV) {
            count_recording(writer, file, writer->options.decoders->wav_seconds(&file->file));
        }
    }
}

// Returns an empty clip if it reports an error.
static AudioClip decode(AudioWriter *writer, const GameFile *file, ClipDecoder *decoder) {
    AudioClip clip = {0};
    const ClipCache *cache = &writer->options.clip_cache;
    const char *problem = cache->get_or_decode
                              ? cache->get_or_decode(cache->context, decoder, &file->file, &clip)
                              : decoder(&file->file, writer->clips.arena, &clip);
    return report_problem(writer, file, problem) ? clip : (AudioClip){0};
}

// ---- Effects ----

static PackClip write_effect(AudioWriter *writer, const Sound *sound) {
    if (!sound->wav && writer->options.omits_generated_sounds) {
        return (PackClip){0};
    }
    AudioClip clip = sound->wav ? decode(writer, sound->wav, writer->options.decoders->wav)
                                : clip_from_seed(sound->seed, writer->clips.arena);
    clip.loops = false;
    clip.count = clip.once_count;
    PackClip effect = write_clip(&writer->clips, &clip, 1, 1);
    effect.level = min_u32(effect.level, MAX_EFFECT_LEVEL);
    return effect;
}

// ---- Songs ----

static PackEnvelope write_envelope(AudioWriter *writer, const Envelope *envelope) {
    return (PackEnvelope){PACK_ARRAY(writer->pack, envelope->steps.items, envelope->steps.count),
                          envelope->loop, envelope->exit};
}

static PackInstrument write_instrument(AudioWriter *writer, const Instrument *instrument) {
    const uint32_t max_speed = instrument->top > instrument->root ? PACK_MAX_CLIP_SPEED : 1;
    PackInstrument packed = {
        .clip = write_clip(&writer->clips, &instrument->clip, instrument->level, max_speed),
        .shape = instrument->shape,
        .root = instrument->root,
        .top = instrument->top,
        .release = instrument->release,
        .drum = instrument->drum,
        .choke_group = instrument->choke_group,
    };
    if (instrument->clip.count == 0) {
        packed.clip.level = (uint32_t)lround(instrument->level * PACK_FULL_SCALE);
    } else if (packed.clip.samples == 0) {
        packed.top = 0; // a silent clip is played as a tone with no level
    }
    packed.volume = write_envelope(writer, &instrument->volume);
    packed.pitch = write_envelope(writer, &instrument->pitch);
    return packed;
}

static PackSong write_events(AudioWriter *writer, Song *song) {
    song_normalize(song);
    song_resample_clips(song);
    const uint32_t count = song->instruments.count;
    PackInstrument *instruments = ARENA_NEW(song->arena, PackInstrument, count);
    for (uint32_t i = 0; i < count; i++) {
        instruments[i] = write_instrument(writer, &song->instruments.items[i]);
    }
    PackSong packed = {.instruments = PACK_ARRAY(writer->pack, instruments, count),
                       .length = (uint32_t)lround(song->seconds * PACK_SAMPLE_RATE)};
    packed.events.at = (PackOffset)writer->pack->size;
    packed.loop = song_encode(song, writer->pack);
    packed.events.count = (uint32_t)writer->pack->size - packed.events.at;
    return packed;
}

static PackSong write_recording(AudioWriter *writer, const GameFile *file, ClipDecoder *decoder) {
    AudioClip clip = decode(writer, file, decoder);
    if (decoder == writer->options.decoders->module) {
        count_recording(writer, file, (double)clip.count / CLIP_RATE);
    }
    clip.loops = true;
    return (PackSong){.recording = write_clip(&writer->clips, &clip, RECORDING_GAIN, 1),
                      .length = clip.once_count};
}

static PackSong write_song(AudioWriter *writer, const GameFile *file) {
    const ClipDecoders *decoders = writer->options.decoders;
    const bool is_midi = is_midi_file(&file->file);
    const RecordingKind kind = is_midi ? RECORDING_NONE : recording_kind(&file->file);
    if (kind != RECORDING_NONE) {
        return write_recording(writer, file,
                               kind == RECORDING_WAV ? decoders->wav : decoders->module);
    }
    if (!arena_has_room(writer->clips.arena, 0)) {
        writer->is_full = true;
        report_problem(writer, file, ARENA_IS_FULL);
        return (PackSong){0};
    }
    Song song = {.arena = writer->clips.arena};
    const SampleSource samples = {writer->options.files, decoders->sample};
    const bool is_ok = is_midi ? report_problem(writer, file, midi_compile(&file->file, &song))
                               : tracker_compile(&file->file, samples, writer->diagnostics, &song);
    return is_ok ? write_events(writer, &song) : (PackSong){0};
}

static PackList write_songs(AudioWriter *writer, const Game *game) {
    PackSong *songs = ARENA_NEW(writer->clips.arena, PackSong, game->song_count);
    for (uint32_t i = 0; i < game->song_count && !writer->is_full; i++) {
        const size_t before = writer->pack->size;
        songs[i] = write_song(writer, &game->songs[i]);
        songs[i].bytes = (uint32_t)(writer->pack->size - before);
    }
    return PACK_ARRAY(writer->pack, songs, game->song_count);
}

static uint16_t song_number(uint32_t music) {
    return music == NO_MUSIC ? PACK_NONE : (uint16_t)music;
}

PackOffset pack_write_audio(const Game *game, PackOptions options, Diagnostics *diagnostics,
                            Buffer *pack) {
    AudioWriter writer = {options, diagnostics, pack,
                          .clips = {.arena = diagnostics->arena, .pack = pack}};
    count_wavs(&writer, game);
    const size_t before = pack->size;
    PackClip *effects = ARENA_NEW(diagnostics->arena, PackClip, game->sound_count);
    for (uint32_t i = 0; i < game->sound_count && !writer.is_full; i++) {
        effects[i] = write_effect(&writer, &game->sounds[i]);
    }
    PackAudio audio = {.effects = PACK_ARRAY(pack, effects, game->sound_count)};
    audio.effect_bytes = (uint32_t)(pack->size - before);
    audio.songs = write_songs(&writer, game);
    uint16_t *songs = ARENA_NEW(diagnostics->arena, uint16_t, game->stage_count);
    for (uint32_t i = 0; i < game->stage_count; i++) {
        songs[i] = song_number(game->stages[i].music);
    }
    audio.stage_songs = PACK_ARRAY(pack, songs, game->stage_count).at;
    audio.title_song = song_number(game->title_music);
    return PACK_ARRAY(pack, &audio, 1).at;
}

bool pack_write_lone_song(File file, PackOptions options, Diagnostics *diagnostics, Buffer *out) {
    const GameFile song = {.file = file};
    const Game game = {.songs = &song, .song_count = 1};
    Pack header = {.magic = PACK_MAGIC, .version = PACK_VERSION};
    buffer_reserve(out, sizeof header, PACK_ALIGNMENT);
    header.audio = pack_write_audio(&game, options, diagnostics, out);
    memcpy(out->bytes, &header, sizeof header);
    return diagnostics->error_count == 0;
}

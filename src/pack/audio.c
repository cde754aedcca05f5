// Every sound is made here, at build time, so that a console only ever adds up samples.
#include "src/pack/audio.h"

#include <math.h>
#include <string.h>

#include "src/assets/music/balance.h"
#include "src/assets/music/encode.h"
#include "src/assets/music/midi.h"
#include "src/assets/music/retune.h"
#include "src/assets/music/tracker/tracker.h"
#include "src/assets/pack_array.h"
#include "src/pack/clips.h"

// These leave music and an effect room for each other, most of the time.
#define RECORDING_GAIN 0.75
#define LOUDEST_EFFECT (PACK_FULL_SCALE * 6 / 10)

_Static_assert((int)CLIP_RATE == (int)PACK_SAMPLE_RATE, "clips are stored as they are made");

typedef struct {
    PackOptions options;
    Diagnostics *diagnostics;
    Buffer *pack;
    ClipWriter clips;
    double recorded_seconds;
    bool is_full; // it has passed a limit on the game as a whole
} Writer;

// Returns whether there is none.
static bool report(Writer *writer, const GameFile *file, const char *problem) {
    if (problem && file->mention.place.line) {
        diagnostics_at(writer->diagnostics, SEVERITY_ERROR, file->mention,
                       arena_format(writer->clips.arena, "%s: %s", file->file.path, problem));
    } else if (problem) {
        diagnostics_refuse(writer->diagnostics, problem);
    }
    return !problem;
}

static void count_recording(Writer *writer, const GameFile *file, double seconds) {
    writer->recorded_seconds += seconds;
    if (writer->recorded_seconds > MAX_RECORDED_SECONDS && !writer->is_full) {
        writer->is_full = true;
        report(writer, file,
               arena_format(writer->clips.arena,
                            "with it the game's recordings pass the limit of %d minutes",
                            MAX_RECORDED_SECONDS / 60));
    }
}

// They are measured before any is decoded. A module's length is known only once it has been played.
static void count_wavs(Writer *writer, const Game *game) {
    for (uint32_t i = 0; i < game->sound_count + game->song_count; i++) {
        const GameFile *file =
            i < game->sound_count ? game->sounds[i].wav : &game->songs[i - game->sound_count];
        if (file && recording_kind(&file->file) == RECORDING_WAV) {
            count_recording(writer, file, writer->options.decoders->wav_seconds(&file->file));
        }
    }
}

// Empty if it reports an error.
static Clip decode(Writer *writer, const GameFile *file, ClipDecoder *decoder) {
    Clip clip = {0};
    const ClipMemory *memory = &writer->options.clip_memory;
    const char *problem = memory->recall
                              ? memory->recall(memory->context, decoder, &file->file, &clip)
                              : decoder(&file->file, writer->clips.arena, &clip);
    return report(writer, file, problem) ? clip : (Clip){0};
}

// ---- Effects ----

static PackClip write_effect(Writer *writer, const Sound *sound) {
    if (!sound->wav && writer->options.mutes_seeds) {
        return (PackClip){0};
    }
    Clip clip = sound->wav ? decode(writer, sound->wav, writer->options.decoders->wav)
                           : clip_from_seed(sound->seed, writer->clips.arena);
    clip.loops = false;
    clip.count = clip.once_count;
    PackClip effect = clips_write(&writer->clips, &clip, 1, 1);
    effect.level = effect.level < LOUDEST_EFFECT ? effect.level : LOUDEST_EFFECT;
    return effect;
}

static PackList write_effects(Writer *writer, const Game *game) {
    PackClip *effects = ARENA_NEW(writer->clips.arena, PackClip, game->sound_count);
    for (uint32_t i = 0; i < game->sound_count && !writer->is_full; i++) {
        effects[i] = write_effect(writer, &game->sounds[i]);
    }
    return PACK_ARRAY(writer->pack, effects, game->sound_count);
}

// ---- Songs ----

static PackEnvelope write_envelope(Writer *writer, const Envelope *envelope) {
    return (PackEnvelope){PACK_ARRAY(writer->pack, envelope->steps.items, envelope->steps.count),
                          envelope->loop, envelope->exit};
}

static PackInstrument write_instrument(Writer *writer, const Instrument *instrument) {
    const uint32_t most_speed = instrument->top > instrument->root ? PACK_MOST_SPEED : 1;
    PackInstrument packed = {
        .clip = clips_write(&writer->clips, &instrument->clip, instrument->level, most_speed),
        .shape = instrument->shape,
        .root = instrument->root,
        .top = instrument->top,
        .release = instrument->release,
        .drum = instrument->drum,
        .choke = instrument->choke,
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

static PackSong write_events(Writer *writer, Song *song) {
    song_balance(song);
    song_retune(song);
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

static PackSong write_recording(Writer *writer, const GameFile *file, ClipDecoder *decoder) {
    Clip clip = decode(writer, file, decoder);
    if (decoder == writer->options.decoders->module) {
        count_recording(writer, file, (double)clip.count / CLIP_RATE);
    }
    clip.loops = true;
    return (PackSong){.recording = clips_write(&writer->clips, &clip, RECORDING_GAIN, 1),
                      .length = clip.once_count};
}

static PackSong write_song(Writer *writer, const GameFile *file) {
    const ClipDecoders *decoders = writer->options.decoders;
    const bool is_midi = is_midi_file(&file->file);
    const RecordingKind kind = is_midi ? RECORDING_NONE : recording_kind(&file->file);
    if (kind != RECORDING_NONE) {
        return write_recording(writer, file,
                               kind == RECORDING_WAV ? decoders->wav : decoders->module);
    }
    if (!arena_has_room(writer->clips.arena, 0)) {
        writer->is_full = true;
        report(writer, file, ARENA_IS_FULL);
        return (PackSong){0};
    }
    Song song = {.arena = writer->clips.arena};
    const SampleSource samples = {writer->options.files, decoders->sample};
    const bool is_sound = is_midi
                              ? report(writer, file, midi_compile(&file->file, &song))
                              : tracker_compile(&file->file, samples, writer->diagnostics, &song);
    return is_sound ? write_events(writer, &song) : (PackSong){0};
}

static PackList write_songs(Writer *writer, const Game *game) {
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

static PackOffset write_stage_songs(Writer *writer, const Game *game) {
    uint16_t *songs = ARENA_NEW(writer->clips.arena, uint16_t, game->stage_count);
    for (uint32_t i = 0; i < game->stage_count; i++) {
        songs[i] = song_number(game->stages[i].music);
    }
    return PACK_ARRAY(writer->pack, songs, game->stage_count).at;
}

PackOffset pack_write_audio(const Game *game, PackOptions options, Diagnostics *diagnostics,
                            Buffer *pack) {
    Writer writer = {options, diagnostics, pack,
                     .clips = {.arena = diagnostics->arena, .pack = pack}};
    count_wavs(&writer, game);
    const size_t before = pack->size;
    PackAudio audio = {.effects = write_effects(&writer, game)};
    audio.effect_bytes = (uint32_t)(pack->size - before);
    audio.songs = write_songs(&writer, game);
    audio.stage_songs = write_stage_songs(&writer, game);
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

// Decodes WAV files. The chunks are found, the format is checked, and the channels are averaged and
// resampled. The level is kept, unless it would pass full scale.
#include <inttypes.h>
#include <math.h>

#include "src/assets/sound/decoders/decoders.h"
#include "src/assets/sound/sound_file.h"

enum {
    ENCODING_INTEGER = 1,
    ENCODING_FLOAT = 3,
    ENCODING_EXTENSIBLE = 0xFFFE,
    MIN_RATE = 1000,
    MAX_RATE = 768000,
    // A program that writes to a pipe cannot go back for the length, and gives this or more.
    UNKNOWN_LENGTH = 0x7FFF0000,
    // Rounding to a whole sample then changes the pitch by under half a cent.
    MAX_LOOPS_PER_SECOND = 16,
};

typedef struct {
    uint32_t start;
    uint32_t end;
} Loop;

typedef struct {
    uint64_t at; // 0 if there is no such chunk
    uint64_t size;
} Chunk;

typedef struct {
    const File *file;
    Chunk format;
    Chunk data;
    Chunk sampler;
    uint32_t encoding;
    uint32_t channels;
    uint32_t rate;
    uint32_t frame_bytes;
    uint32_t bits;
    uint64_t frames;
} Wav;

static const char *check_signature(const File *file, Arena *arena) {
    static const char *const KNOWN[][2] = {
        {"OggS", "an Ogg"},  {"fLaC", "a FLAC"}, {"ID3", "an MP3"},   {"\xFF\xFB", "an MP3"},
        {"FORM", "an AIFF"}, {"MThd", "a MIDI"}, {"RF64", "an RF64"}, {"RIFX", "a big-endian RIFX"},
    };

    if (file_has_text(file, 0, "RIFF") && file_has_text(file, 8, "WAVE")) {
        return NULL;
    }
    for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++) {
        if (file_has_text(file, 0, KNOWN[i][0])) {
            return arena_format(arena, "it is %s file; convert it to a PCM WAV file", KNOWN[i][1]);
        }
    }
    return file->size < 12
               ? arena_format(arena, "it is cut off, or not a WAV file: it has only %zu bytes",
                              file->size)
               : "it is not a WAV file: it does not start with 'RIFF' and 'WAVE'";
}

static Chunk *chunk_named_at(Wav *wav, uint64_t at) {
    return file_has_text(wav->file, at, "fmt ")   ? &wav->format
           : file_has_text(wav->file, at, "data") ? &wav->data
           : file_has_text(wav->file, at, "smpl") ? &wav->sampler
                                                  : NULL;
}

// Once the format and the samples have been found, damage after them is ignored, because tagging
// programs append all kinds of data.
static const char *find_chunks(Wav *wav, Arena *arena) {
    const File *file = wav->file;
    for (uint64_t at = 12; at + 8 <= file->size;) {
        Chunk *slot = chunk_named_at(wav, at);
        Chunk chunk = {at + 8, file_number(file, at + 4, 4)};
        const uint64_t left = file->size - chunk.at;
        if (slot == &wav->data && chunk.size >= UNKNOWN_LENGTH) {
            chunk.size = left;
        }
        if (chunk.size > left && (slot || !wav->format.at || !wav->data.at)) {
            return arena_format(arena,
                                "the WAV file is cut off or damaged: %s should have %" PRIu64
                                " bytes, but only %" PRIu64 " follow",
                                slot == &wav->data ? "its sound" : "a chunk", chunk.size, left);
        }
        if (slot && !slot->at) {
            *slot = chunk;
        }
        // A chunk of odd size should be padded with a zero, but some programs leave that out.
        at = chunk.at + chunk.size;
        at += chunk.size % 2 && !chunk_named_at(wav, at);
    }
    if (wav->format.size < 16) {
        return "the WAV file is cut off or damaged: it has no whole 'fmt' chunk";
    }
    return wav->data.at ? NULL : "the WAV file is cut off or damaged: it has no 'data' chunk";
}

static uint32_t read_field(const Wav *wav, Chunk chunk, uint32_t at, uint32_t bytes) {
    return at + bytes <= chunk.size ? (uint32_t)file_number(wav->file, chunk.at + at, bytes) : 0;
}

static const char *read_format(Wav *wav, Arena *arena) {
    const bool is_extensible = read_field(wav, wav->format, 0, 2) == ENCODING_EXTENSIBLE;
    wav->encoding = read_field(wav, wav->format, is_extensible ? 24 : 0, 2);
    wav->channels = read_field(wav, wav->format, 2, 2);
    wav->rate = read_field(wav, wav->format, 4, 4);
    wav->frame_bytes = read_field(wav, wav->format, 12, 2);
    wav->bits = read_field(wav, wav->format, 14, 2);
    if (wav->encoding != ENCODING_INTEGER && wav->encoding != ENCODING_FLOAT) {
        return arena_format(arena, "the WAV file is compressed (format 0x%04X); save it as PCM",
                            wav->encoding);
    }
    const bool is_supported = wav->encoding == ENCODING_FLOAT ? wav->bits == 32 || wav->bits == 64
                                                              : wav->bits >= 8 && wav->bits <= 32;
    const bool is_padded = wav->bits == 24 && wav->frame_bytes == 4 * wav->channels;
    if (!wav->channels || !is_supported ||
        (wav->frame_bytes != (wav->bits + 7) / 8 * wav->channels && !is_padded)) {
        return arena_format(arena,
                            "the WAV file is damaged: it claims %u channels of %u bits in frames "
                            "of %u bytes",
                            wav->channels, wav->bits, wav->frame_bytes);
    }
    if (wav->rate < MIN_RATE || wav->rate > MAX_RATE) {
        return arena_format(arena, "the WAV file's rate is %u Hz, and must be from %d to %d",
                            wav->rate, MIN_RATE, MAX_RATE);
    }
    wav->frames = wav->data.size / wav->frame_bytes;
    return NULL;
}

static const char *check_length(const Wav *wav, Arena *arena) {
    if (wav->frames > (uint64_t)MAX_WAV_SECONDS * wav->rate) {
        return arena_format(arena, "the WAV file lasts %.1f seconds, and the limit is %d",
                            (double)wav->frames / wav->rate, MAX_WAV_SECONDS);
    }
    return wav->frames ? NULL : "the WAV file has no sound in it: its 'data' chunk is empty";
}

static double sample_at(const Wav *wav, uint64_t at, uint32_t bytes) {
    const union {
        uint64_t bits;
        double number;
    } wide = {file_number(wav->file, at, bytes)};
    const union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)wide.bits};
    if (wav->encoding == ENCODING_FLOAT) {
        return bytes == 8 ? wide.number : narrow.number;
    }
    // Samples of one byte have no sign.
    const uint32_t raised = narrow.bits << (32 - 8 * bytes) ^ (bytes == 1 ? 0 : 1U << 31);
    return raised / 2147483648.0 - 1;
}

static const char *mix_channels(const Wav *wav, Signal mono, Arena *arena) {
    const uint32_t bytes = wav->frame_bytes / wav->channels;
    uint64_t at = wav->data.at;
    for (uint32_t i = 0; i < mono.count; i++) {
        double sum = 0;
        for (uint32_t channel = 0; channel < wav->channels; channel++, at += bytes) {
            sum += sample_at(wav, at, bytes);
        }
        if (!(fabs(sum) < 1e12)) {
            return arena_format(arena, "the WAV file is damaged: sample %u is %g", i + 1, sum);
        }
        mono.values[i] = (float)(sum / wav->channels);
    }
    return NULL;
}

// Returns the first loop of the `smpl` chunk if it runs forward and lies inside the sound, and
// otherwise an empty one.
static Loop find_loop(const Wav *wav, uint32_t frames) {
    const uint32_t first = read_field(wav, wav->sampler, 44, 4);
    const uint32_t last = read_field(wav, wav->sampler, 48, 4);
    const bool is_forward =
        read_field(wav, wav->sampler, 28, 4) && !read_field(wav, wav->sampler, 40, 4);
    const bool is_valid = is_forward && first < last && last <= frames;
    return is_valid ? (Loop){first, last + (last < frames)} : (Loop){0};
}

// Resampling rounds a loop to whole samples, which would put a short one out of tune. So a short
// loop is repeated until it is long. One more copy on each side keeps the resampler's edge effects
// out of it.
static Signal lengthen_loop(Signal source, Loop *loop, Arena *scratch) {
    const uint32_t once = loop->end - loop->start;
    const uint32_t shortest = source.rate / MAX_LOOPS_PER_SECOND;
    if (once == 0 || once >= shortest || source.rate == CLIP_RATE) {
        return source;
    }
    const uint32_t length = (shortest / once + 1) * once;
    const Signal longer = signal_new(loop->start + 3 * length, source.rate, scratch);
    for (uint32_t i = 0; i < longer.count; i++) {
        longer.values[i] = i < loop->end ? source.values[i] : longer.values[i - once];
    }
    *loop = (Loop){loop->start + length, loop->start + 2 * length};
    return longer;
}

static AudioClip clip_of(Signal source, Loop loop, Arena *scratch, Arena *arena) {
    const Signal signal = signal_resample(source, scratch);
    const uint32_t start = signal_clip_position(source, loop.start);
    const uint32_t length = signal_clip_position(source, loop.end - loop.start);
    const bool loops = length > 0 && start < signal.count;
    return (AudioClip){.samples = signal_round(signal, 1 / fmax(1, signal_peak(signal)), arena),
                       .count =
                           loops && start + length < signal.count ? start + length : signal.count,
                       .loops = loops,
                       .loop_start = loops ? start : 0,
                       .once_count = signal.count};
}

static const char *read_header(Wav *wav, Arena *arena) {
    const char *problem = check_signature(wav->file, arena);
    problem = problem ? problem : find_chunks(wav, arena);
    problem = problem ? problem : read_format(wav, arena);
    return problem ? problem : check_length(wav, arena);
}

static const char *read_wav(const File *file, bool is_sample, Arena *arena, AudioClip *clip) {
    Wav wav = {.file = file};
    const char *problem = read_header(&wav, arena);
    if (problem) {
        return problem;
    }
    if (is_sample &&
        !arena_has_room(arena, (uint64_t)wav.frames * CLIP_RATE / wav.rate * sizeof(int16_t))) {
        return ARENA_IS_FULL;
    }
    Arena scratch = {0};
    Signal source = signal_new((uint32_t)wav.frames, wav.rate, &scratch);
    problem = mix_channels(&wav, source, arena);
    if (!problem) {
        Loop loop = find_loop(&wav, source.count);
        source = is_sample ? lengthen_loop(source, &loop, &scratch) : source;
        *clip = clip_of(source, loop, &scratch, arena);
    }
    arena_free(&scratch);
    return problem;
}

double wav_seconds(const File *file) {
    Arena scratch = {0};
    Wav wav = {.file = file};
    const bool is_ok = !read_header(&wav, &scratch);
    arena_free(&scratch);
    return is_ok ? (double)wav.frames / wav.rate : 0;
}

const char *clip_from_wav(const File *file, Arena *arena, AudioClip *clip) {
    return read_wav(file, false, arena, clip);
}

const char *clip_from_sample(const File *file, Arena *arena, AudioClip *clip) {
    return read_wav(file, true, arena, clip);
}

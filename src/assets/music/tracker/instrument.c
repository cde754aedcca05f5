// Parses instruments.
//
//   instrument = "new" "instrument" name {property} "end"
//   property   = name ":" value
//   envelope   = {step} ["{" step... "}" {step}]
//
// An envelope may continue over several lines.
#include <string.h>

#include "src/assets/music/instruments.h"
#include "src/assets/music/tracker/parser.h"

enum {
    MIDDLE_C = 60,
    PITCH_STEPS_PER_SEMITONE = 16,
    MAX_PITCH = 48 * PITCH_STEPS_PER_SEMITONE,
};

static const char *const WAVE_NAMES[WAVE_COUNT] = {
    "sq1", "sq2", "sq3", "sq4",    "sq5",     "sq6",       "sq7",  "sq8",
    "tri", "saw", "sin", "softsq", "softsaw", "softpulse", "noise"};

typedef enum {
    PROPERTY_WAVE,
    PROPERTY_SAMPLE,
    PROPERTY_ROOT,
    PROPERTY_VOLUME,
    PROPERTY_PITCH,
    PROPERTY_PROGRAM,
    PROPERTY_COUNT,
} Property;

static const char *const PROPERTY_NAMES[PROPERTY_COUNT] = {
    "wave:", "sample:", "root:", "volume:", "pitch:", "program:"};

typedef struct {
    Token name; // empty if it is not given
    LIST(Token) words;
} PropertyValue;

// ---- Envelopes ----

typedef struct {
    const char *what;
    int32_t min;
    int32_t max;
    int32_t scale;
} EnvelopeRange;

static const EnvelopeRange VOLUMES = {"a step of volume", 0, FULL_VOLUME, PACK_UNITY / FULL_VOLUME};
static const EnvelopeRange PITCHES = {"a step of pitch", -MAX_PITCH, MAX_PITCH,
                                      SONG_SEMITONE / PITCH_STEPS_PER_SEMITONE};

static Envelope read_envelope(SongParser *parser, const PropertyValue *value,
                              const EnvelopeRange *range) {
    Envelope envelope = {0};
    Token open = {0};
    for (uint32_t i = 0; i < value->words.count; i++) {
        const Token word = value->words.items[i];
        const uint16_t count = (uint16_t)envelope.steps.count;
        if (count == MAX_ENVELOPE_STEPS) {
            halt_at(parser, word, "the envelope passes the limit of %d steps", MAX_ENVELOPE_STEPS);
            break;
        }
        if (token_is(word, "{") && !open.size) {
            open = word;
            envelope.loop = count;
        } else if (token_is(word, "}") && open.size && !envelope.exit && count > envelope.loop) {
            envelope.exit = count;
        } else if (token_is(word, "{") || token_is(word, "}")) {
            error_at(parser, word, "an envelope has one loop, of one step or more: 16 {12 11} 4");
        } else {
            const int32_t step = expect_integer(parser, word, range->what, range->min, range->max);
            LIST_PUSH(parser->arena, &envelope.steps, (int16_t)(step * range->scale));
        }
    }
    if (open.size && !envelope.exit) {
        error_at(parser, open, "this loop has no '}'");
    }
    if (!envelope.exit) {
        envelope.exit = (uint16_t)envelope.steps.count;
        envelope.loop = (uint16_t)(envelope.exit - 1);
    }
    return envelope;
}

static void set_envelopes(SongParser *parser, const PropertyValue *values, Instrument *instrument) {
    if (values[PROPERTY_PITCH].words.count) {
        instrument->pitch = read_envelope(parser, &values[PROPERTY_PITCH], &PITCHES);
    }
    if (values[PROPERTY_VOLUME].words.count) {
        instrument->volume = read_envelope(parser, &values[PROPERTY_VOLUME], &VOLUMES);
    }
    if (instrument->volume.exit < instrument->volume.steps.count) {
        LIST_PUSH(parser->arena, &instrument->volume.steps, 0);
        instrument->release = PACK_UNITY;
    }
}

// ---- Sounds ----

static Token value_span(const PropertyValue *value) {
    const Token first = value->words.items[0];
    const Token last = value->words.items[value->words.count - 1];
    return first.line == last.line ? token_span(first, last) : first;
}

static Instrument read_wave(SongParser *parser, Token word) {
    const uint32_t wave = token_is(word, "rnd") ? WAVE_NOISE : token_index(word, WORDS(WAVE_NAMES));
    if (wave == NOT_FOUND) {
        error_at(parser, word, "'%s' is not a wave", excerpt(word).text);
        suggest_word(&parser->lexer, word, WORDS(WAVE_NAMES));
        advise(parser, "the waves are sq1 to sq8, tri, saw, sin, softsq, softsaw, "
                       "softpulse and noise");
    }
    return waveform_instrument(wave == NOT_FOUND ? WAVE_SINE : (Waveform)wave, parser->arena);
}

static Instrument read_sample(SongParser *parser, const PropertyValue *values) {
    uint8_t root = MIDDLE_C;
    if (values[PROPERTY_ROOT].words.count && !read_key(value_span(&values[PROPERTY_ROOT]), &root)) {
        error_at(parser, value_span(&values[PROPERTY_ROOT]),
                 "the root is a note, such as C-4 or F#2");
    }
    const Token name = value_span(&values[PROPERTY_SAMPLE]);
    const Files *files = parser->samples.files;
    const File file = files->read(files->context, arena_string(parser->arena, name.text, name.size),
                                  parser->file);
    AudioClip clip = {0};
    const char *problem =
        file.problem ? file.problem : parser->samples.decode_wav(&file, parser->arena, &clip);
    if (problem) {
        error_at(parser, name, "cannot use '%s': %s", excerpt(name).text, problem);
    }
    if (file.fix) {
        advise(parser, "%s", file.fix);
    }
    return clip_instrument(clip, root, parser->arena);
}

static Instrument make_instrument(SongParser *parser, Token name, const PropertyValue *values) {
    const bool has_wave = values[PROPERTY_WAVE].words.count > 0;
    const bool has_sample = values[PROPERTY_SAMPLE].words.count > 0;
    if (has_wave == has_sample) {
        error_at(parser, name, "an instrument has either a 'wave:' or a 'sample:'");
        advise(parser, has_wave ? "remove one" : "add a line such as 'wave: sq8'");
        return (Instrument){0};
    }
    if (has_wave && values[PROPERTY_ROOT].name.size) {
        warn_at(parser, values[PROPERTY_ROOT].name, "only a sample has a root");
    }
    Instrument instrument = has_wave ? read_wave(parser, value_span(&values[PROPERTY_WAVE]))
                                     : read_sample(parser, values);
    set_envelopes(parser, values, &instrument);
    if (values[PROPERTY_PROGRAM].words.count) {
        const Token word = value_span(&values[PROPERTY_PROGRAM]);
        instrument.program = (uint8_t)(expect_integer(parser, word, "a program", 1, MIDI_KEYS) - 1);
    }
    return instrument;
}

// ---- The block ----

// Returns the value that the line's words belong to, or null if the property has an error.
static PropertyValue *start_property(SongParser *parser, Token name, PropertyValue *values) {
    const uint32_t property = token_index(name, WORDS(PROPERTY_NAMES));
    if (token_is(name, "phase:")) {
        warn_at(parser, name, "'phase:' has no effect: a wave always carries on from where it is");
    } else if (property == NOT_FOUND) {
        error_at(parser, name, "'%s' is not a property of an instrument", excerpt(name).text);
        suggest_word(&parser->lexer, name, WORDS(PROPERTY_NAMES));
        advise(parser, "the properties are wave:, sample:, root:, volume:, pitch: and program:");
    } else if (values[property].name.size) {
        error_at(parser, name, "'%s' is given on line %u already", excerpt(name).text,
                 values[property].name.line);
    } else {
        values[property].name = name;
        return &values[property];
    }
    return NULL;
}

static void read_properties(SongParser *parser, Token heading, PropertyValue *values) {
    PropertyValue *value = NULL;
    for (bool is_first = true; next_block_line(parser, heading); is_first = false) {
        Token word = next_song_word(parser);
        const char *colon = memchr(word.text, ':', word.size);
        if (colon) {
            word.size = (uint32_t)(colon - word.text) + 1;
            rewind_to(&parser->lexer, token_end(word));
        }
        if (is_first || (word.size && (uint32_t)(ascii_lower(word.text[0]) - 'a') < 26)) {
            value = start_property(parser, word, values);
            word = next_song_word(parser);
        }
        for (; word.size; word = next_song_word(parser)) {
            if (value) {
                LIST_PUSH(parser->arena, &value->words, word);
            }
        }
    }
    for (value = values; value < values + PROPERTY_COUNT; value++) {
        if (value->name.size && !value->words.count) {
            error_at(parser, value->name, "'%s' has no value", excerpt(value->name).text);
        }
    }
}

static const NamedInstrument *find_named_instrument(const SongParser *parser, Token name) {
    for (uint32_t i = 0; i < parser->instruments.count; i++) {
        if (same_name(parser->instruments.items[i].name, name)) {
            return &parser->instruments.items[i];
        }
    }
    return NULL;
}

static uint8_t add_named_instrument(SongParser *parser, Token name, Instrument instrument) {
    const NamedInstrument named = {name, song_add_instrument(parser->song, instrument)};
    LIST_PUSH(parser->arena, &parser->instruments, named);
    return named.number;
}

void parse_instrument(SongParser *parser, Token name) {
    const NamedInstrument *earlier = find_named_instrument(parser, name);
    if (earlier) {
        error_at(parser, name, "there is an instrument '%s' already, on line %u",
                 excerpt(name).text, earlier->name.line);
    } else if (effect_kind(name) != EFFECT_INSTRUMENT) {
        error_at(parser, name, "'%s' cannot name an instrument: in a cell it means something else",
                 excerpt(name).text);
    } else if (parser->instruments.count >= MAX_OWN_INSTRUMENTS) {
        halt_at(parser, name, "the song passes the limit of %d instruments", MAX_OWN_INSTRUMENTS);
    }
    PropertyValue values[PROPERTY_COUNT] = {0};
    read_properties(parser, name, values);
    if (!parser->lexer.halted) {
        add_named_instrument(parser, name, make_instrument(parser, name, values));
    }
}

// ---- Names ----

static const char *const BUILT_IN_NAMES[] = {"LEA", "CH1", "BAS", "PIA", "BEL", "ORG",
                                             "GTR", "HRP", "STR", "BRS", "FLU", "PAD"};
static const uint8_t BUILT_IN_PROGRAMS[] = {80, 4, 32, 0, 10, 16, 24, 46, 48, 56, 73, 88};

static void report_unknown_instrument(SongParser *parser, Token name) {
    Token names[MAX_INSTRUMENTS + COUNT_OF(BUILT_IN_NAMES)];
    const uint32_t built_in = COUNT_OF(BUILT_IN_NAMES);
    const uint32_t count = built_in + parser->instruments.count;
    for (uint32_t i = 0; i < count; i++) {
        names[i] = i < built_in ? token_of(BUILT_IN_NAMES[i])
                                : parser->instruments.items[i - built_in].name;
    }
    error_at(parser, name, "'%s' is neither an instrument nor an effect", excerpt(name).text);
    suggest_closest(&parser->lexer, name, names, count, (WordList){0});
    advise(parser, "an effect is an instrument's name, V08, D02, B04, a tempo such as 120, or END");
}

uint8_t find_instrument(SongParser *parser, Token name) {
    const NamedInstrument *named = find_named_instrument(parser, name);
    if (named) {
        return named->number;
    }
    for (uint32_t i = 0; i < COUNT_OF(BUILT_IN_NAMES); i++) {
        if (same_name(name, token_of(BUILT_IN_NAMES[i]))) {
            return add_named_instrument(parser, name,
                                        program_instrument(BUILT_IN_PROGRAMS[i], parser->arena));
        }
    }
    report_unknown_instrument(parser, name);
    return 0;
}

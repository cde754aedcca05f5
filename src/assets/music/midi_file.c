// All tracks are read into one list, which is sorted by tick; tempo changes then turn ticks into
// seconds. Reading past the end of a chunk gives zeros and is reported once the event is over.
#include "src/assets/music/midi_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    CHUNK_HEADER_BYTES = 8,
    HEADER_BYTES = 6,
    RIFF_WRAPPER_BYTES = 20,
    MOST_NUMBER_BYTES = 4,
    FIRST_STATUS = 0x80,
    CHANNEL_PRESSURE = 0xD0,
    SYSTEM_EXCLUSIVE = 0xF0,
    ESCAPE = 0xF7,
    META = 0xFF,
    META_END_OF_TRACK = 0x2F,
    META_TEMPO = 0x51,
    TEMPO_BYTES = 3,
    FIRST_TEMPO = 500000, // microseconds a beat
    SMPTE_DIVISION = 0x8000,
};

typedef struct {
    uint64_t tick;
    uint32_t offset;   // in the file
    uint32_t tempo;    // 0 unless it changes the tempo
    SongEvent message; // status 0 if it is no channel message
} Entry;

typedef struct {
    Arena *arena;
    const uint8_t *bytes;
    size_t at;
    size_t end;     // of the chunk in hand
    uint32_t track; // counts from 1
    uint8_t running_status;
    const char *problem;
    LIST(Entry) entries;
} Reader;

static bool has_tag(const File *file, size_t at, const char *tag) {
    return at + 4 <= file->size && memcmp(file->bytes + at, tag, 4) == 0;
}

static bool is_wrapped(const File *file) {
    return has_tag(file, 0, "RIFF") && has_tag(file, 8, "RMID");
}

bool is_midi_file(const File *file) {
    const char *dot = strrchr(file->path, '.');
    return has_tag(file, 0, "MThd") || is_wrapped(file) ||
           (dot && (strcasecmp(dot, ".mid") == 0 || strcasecmp(dot, ".midi") == 0));
}

static void complain(Reader *reader, size_t offset, const char *what) {
    if (!reader->problem) {
        const char *track =
            reader->track ? arena_format(reader->arena, ", in track %u", reader->track) : "";
        reader->problem = arena_format(reader->arena, "at byte %zu%s: %s", offset, track, what);
    }
}

static uint32_t read_bytes(Reader *reader, uint32_t count) {
    uint32_t value = 0;
    for (; count > 0; count--, reader->at++) {
        value = value << 8 | (reader->at < reader->end ? reader->bytes[reader->at] : 0U);
    }
    return value;
}

static uint32_t read_number(Reader *reader) {
    uint32_t value = 0;
    for (uint32_t i = 0; i < MOST_NUMBER_BYTES; i++) {
        const uint32_t byte = read_bytes(reader, 1);
        value = value << 7 | (byte & 0x7F);
        if (byte < 0x80) {
            return value;
        }
    }
    complain(reader, reader->at - MOST_NUMBER_BYTES, "a time or a length has more than 4 bytes");
    return 0;
}

// ---- Tracks ----

static uint8_t read_data(Reader *reader) {
    const uint32_t byte = read_bytes(reader, 1);
    if (byte >= FIRST_STATUS) {
        complain(reader, reader->at - 1,
                 arena_format(reader->arena, "a message has the value 0x%02X, above 0x7F", byte));
    }
    return (uint8_t)byte;
}

static SongEvent read_message(Reader *reader, uint8_t status) {
    if (status < FIRST_STATUS) {
        reader->at--;
        status = reader->running_status;
    }
    if (status == 0) {
        complain(reader, reader->at, "data comes before any message that it could belong to");
    }
    reader->running_status = status;
    SongEvent message = {.status = status, .first = read_data(reader)};
    if (event_kind(&message) != MIDI_PROGRAM && event_kind(&message) != CHANNEL_PRESSURE) {
        message.second = read_data(reader);
    }
    return message;
}

// False at the end of the track.
static bool read_meta(Reader *reader, Entry *entry) {
    const uint32_t type = read_bytes(reader, 1);
    const uint32_t length = read_number(reader);
    const size_t end = reader->at + length;
    if (type == META_TEMPO && end <= reader->end) {
        entry->tempo = length >= TEMPO_BYTES ? read_bytes(reader, TEMPO_BYTES) : 0;
        if (entry->tempo == 0) {
            complain(reader, entry->offset, "a change of tempo gives no length for a beat");
        }
    }
    reader->at = end;
    return type != META_END_OF_TRACK;
}

static bool read_event(Reader *reader, Entry *entry) {
    const uint8_t status = (uint8_t)read_bytes(reader, 1);
    if (reader->at > reader->end) {
        return false;
    }
    if (status == META) {
        return read_meta(reader, entry);
    }
    if (status == SYSTEM_EXCLUSIVE || status == ESCAPE) {
        const uint32_t length = read_number(reader);
        reader->at += length;
    } else if (status > SYSTEM_EXCLUSIVE) {
        complain(reader, reader->at - 1,
                 arena_format(reader->arena, "0x%02X starts no event of a MIDI file", status));
    } else {
        entry->message = read_message(reader, status);
    }
    return true;
}

static void read_track(Reader *reader) {
    uint64_t tick = 0;
    reader->running_status = 0;
    for (bool goes_on = true; goes_on && reader->at < reader->end && !reader->problem;) {
        Entry entry = {.offset = (uint32_t)reader->at};
        entry.tick = tick += read_number(reader);
        goes_on = read_event(reader, &entry);
        if (reader->at > reader->end) {
            complain(reader, entry.offset, "the track ends in the middle of an event");
        } else if (reader->entries.count == MAX_SONG_EVENTS) {
            complain(reader, entry.offset, "the file passes the limit of a million events");
        }
        LIST_PUSH(reader->arena, &reader->entries, entry);
    }
}

// ---- The file ----

// Moves into the chunk that starts where the last one ended.
static bool open_chunk(Reader *reader, const File *file) {
    const size_t start = reader->end;
    reader->at = start + 4;
    reader->end = file->size;
    const size_t length = read_bytes(reader, 4);
    if (reader->at > file->size) {
        complain(reader, file->size, "the file is cut off where a chunk should start");
    } else if (length > file->size - reader->at) {
        complain(reader, start,
                 arena_format(reader->arena,
                              "the file is cut off: a chunk of %zu bytes has only %zu", length,
                              file->size - reader->at));
    } else {
        reader->end = reader->at + length;
    }
    return !reader->problem;
}

typedef struct {
    uint32_t track_count;
    uint32_t division;
} Header;

static Header read_header(Reader *reader, const File *file) {
    const size_t start = reader->end = is_wrapped(file) ? RIFF_WRAPPER_BYTES : 0;
    if (!has_tag(file, start, "MThd")) {
        complain(reader, start, "this is not a MIDI file, which starts with 'MThd'");
    } else if (open_chunk(reader, file) && reader->end - reader->at < HEADER_BYTES) {
        complain(reader, start + 4, "the header is shorter than 6 bytes");
    }
    const uint32_t type = read_bytes(reader, 2);
    Header header = {.track_count = read_bytes(reader, 2)};
    header.division = read_bytes(reader, 2);
    if (type > 1) {
        complain(
            reader, start + CHUNK_HEADER_BYTES,
            arena_format(reader->arena, "the file is of type %u; save it as type 0 or 1", type));
    } else if ((header.division & (header.division & SMPTE_DIVISION ? 0xFFU : 0xFFFFU)) == 0) {
        complain(reader, reader->at - 2, "the header gives no length for a tick");
    }
    return header;
}

static void read_tracks(Reader *reader, const File *file, uint32_t count) {
    for (reader->track = 1; reader->track <= count && !reader->problem;) {
        const bool is_track = has_tag(file, reader->end, "MTrk");
        if (open_chunk(reader, file) && is_track) {
            read_track(reader);
            reader->track++;
        }
    }
}

static int by_tick_then_offset(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    if (a->tick != b->tick) {
        return a->tick < b->tick ? -1 : 1;
    }
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static double seconds_a_tick(uint32_t division, uint32_t tempo) {
    if (!(division & SMPTE_DIVISION)) {
        return tempo / 1e6 / division;
    }
    const uint32_t frames = 256 - (division >> 8);
    return 1 / ((frames == 29 ? 30 / 1.001 : frames) * (division & 0xFF));
}

static void keep_time(Reader *reader, uint32_t division, MidiFile *midi) {
    qsort(reader->entries.items, reader->entries.count, sizeof(Entry), by_tick_then_offset);
    uint64_t tick = 0;
    uint32_t tempo = FIRST_TEMPO;
    reader->track = 0;
    for (uint32_t i = 0; i < reader->entries.count && !reader->problem; i++) {
        Entry *entry = &reader->entries.items[i];
        midi->seconds += (double)(entry->tick - tick) * seconds_a_tick(division, tempo);
        tick = entry->tick;
        tempo = entry->tempo ? entry->tempo : tempo;
        entry->message.time = midi->seconds;
        if (midi->seconds > MAX_SONG_SECONDS) {
            complain(reader, entry->offset, "the song passes the limit of 30 minutes");
        } else if (entry->message.status) {
            LIST_PUSH(reader->arena, &midi->messages, entry->message);
        }
    }
}

const char *midi_file_read(const File *file, Arena *arena, MidiFile *midi) {
    *midi = (MidiFile){0};
    Reader reader = {.arena = arena, .bytes = file->bytes};
    const Header header = read_header(&reader, file);
    read_tracks(&reader, file, header.track_count);
    if (!reader.problem && reader.entries.count > 0) {
        keep_time(&reader, header.division, midi);
    }
    return reader.problem;
}

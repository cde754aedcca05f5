// arduino-bench runs the handheld on a PC. It plays a script, or opens a window, or does one and
// then the other. At the end it prints what it measured, and any violations of the parts' data
// sheets.
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "simulator/program/live.h"
#include "simulator/program/script.h"

enum {
    EXIT_USAGE = 2,
};

static const char USAGE[] =
    "usage: arduino-bench FOLDER [options]\n"
    "Runs the folder that `tesela build --target arduino` made.\n"
    "\n"
    "  --keys SCRIPT   play a script, such as \"wait:3 right:1.5 select shot:town.png\"\n"
    "  --window        show a window after the script; the default if there is no script\n"
    "  --card PATH     an image of a card, or a folder of files, in place of FOLDER/sd\n"
    "  --eeprom FILE   keep the master's EEPROM in this file\n"
    "  --midi FILE     write what the VS1053 was sent, a message a line\n"
    "  --noise         add hiss, spikes and bounce to the keypad\n"
    "\n"
    "In the window: the arrows walk, X is A, Tab is Select, and holding R cuts the power.\n";

static const KeyNoise POOR_KEYPAD = {.hiss_mv = 60, .spike_one_in = 50, .bounce_ms = 5};

typedef struct {
    BenchSetup setup;
    const char *script;
    const char *eeprom;
    const char *midi;
    bool wants_window;
    bool wants_noise;
    bool wants_help;
} Wishes;

static bool read_arguments(int count, char **arguments, Wishes *wishes) {
    static const struct option OPTIONS[] = {
        {"keys", required_argument, NULL, 'k'},   {"card", required_argument, NULL, 'c'},
        {"eeprom", required_argument, NULL, 'e'}, {"midi", required_argument, NULL, 'm'},
        {"window", no_argument, NULL, 'w'},       {"noise", no_argument, NULL, 'n'},
        {"help", no_argument, NULL, 'h'},         {0},
    };
    for (int letter; (letter = getopt_long(count, arguments, "h", OPTIONS, NULL)) != -1;) {
        if (letter == '?') {
            return false;
        }
        wishes->script = letter == 'k' ? optarg : wishes->script;
        wishes->setup.card = letter == 'c' ? optarg : wishes->setup.card;
        wishes->eeprom = letter == 'e' ? optarg : wishes->eeprom;
        wishes->midi = letter == 'm' ? optarg : wishes->midi;
        wishes->wants_window |= letter == 'w';
        wishes->wants_noise |= letter == 'n';
        wishes->wants_help |= letter == 'h';
    }
    wishes->setup.folder = arguments[optind];
    return optind == count - 1;
}

static bool succeeds(const char *subject, const char *problem) {
    if (problem) {
        fprintf(stderr, "arduino-bench: %s%s%s\n", subject, *subject ? ": " : "", problem);
    }
    return !problem;
}

// A file of another size is something else, and must not be written over.
static const char *read_eeprom(Eeprom *eeprom, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno == ENOENT ? NULL : strerror(errno);
    }
    const bool is_whole =
        fread(eeprom->bytes, sizeof eeprom->bytes, 1, file) == 1 && fgetc(file) == EOF;
    fclose(file);
    return is_whole ? NULL : "an EEPROM's file has exactly 1,024 bytes";
}

static bool write_midi(const MidiLog *log, const char *path) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&text, &size));
    for (uint32_t i = 0; i < log->messages.count; i++) {
        const HeardMessage *message = &log->messages.items[i];
        fprintf(stream, "%.5f %02X %u %u\n", message->time, message->status, message->first,
                message->second);
    }
    fclose(stream);
    const bool is_written = write_whole(path, text, size);
    free(text);
    return is_written;
}

static bool report(const Bench *bench) {
    printf("%.2f seconds, %u frames, %u MIDI messages\n", bench_seconds(bench),
           bench->master.frame_count, bench->slave.synth.log.messages.count);
    const Chip *chips[] = {&bench->master.chip, &bench->slave.chip};
    for (size_t i = 0; i < sizeof chips / sizeof chips[0]; i++) {
        printf("%s: %u of %u bytes of flash, %u bytes of RAM never used\n", chips[i]->name,
               chips[i]->flash_used, ARDUINO_FLASH_BYTES, chip_spare_ram(chips[i]));
    }
    if (bench->complaints.text) {
        fprintf(stderr, "arduino-bench: real parts would object:\n%s", bench->complaints.text);
    }
    return !bench->complaints.text;
}

static bool run(Bench *bench, const Wishes *wishes) {
    Eeprom *eeprom = &bench->master.eeprom;
    if (!succeeds("", bench->problem) ||
        (wishes->eeprom && !succeeds(wishes->eeprom, read_eeprom(eeprom, wishes->eeprom)))) {
        return false;
    }
    bench->master.keypad.faults = wishes->wants_noise ? POOR_KEYPAD : (KeyNoise){0};
    bool is_fine = !wishes->script || script_play(bench, wishes->script);
    if (is_fine && (wishes->wants_window || !wishes->script)) {
        is_fine = succeeds("no window", live_play(bench));
    }
    is_fine &= !wishes->eeprom || write_whole(wishes->eeprom, eeprom->bytes, sizeof eeprom->bytes);
    is_fine &= !wishes->midi || write_midi(&bench->slave.synth.log, wishes->midi);
    return report(bench) && is_fine;
}

int main(int count, char **arguments) {
    Wishes wishes = {0};
    if (!read_arguments(count, arguments, &wishes) || wishes.wants_help) {
        fputs(USAGE, wishes.wants_help ? stdout : stderr);
        return wishes.wants_help ? EXIT_SUCCESS : EXIT_USAGE;
    }
    if (wishes.script && !script_play(NULL, wishes.script)) {
        return EXIT_USAGE;
    }
    Bench *bench = bench_open(wishes.setup);
    const bool is_fine = run(bench, &wishes);
    bench_close(bench);
    return is_fine ? EXIT_SUCCESS : EXIT_FAILURE;
}

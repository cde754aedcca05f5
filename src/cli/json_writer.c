// A thin layer over yajl's generator, which escapes the strings and places the punctuation.
#include "src/cli/json_writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_gen.h>

#include "src/base/arena.h"
#include "src/text/text.h"

struct JsonWriter {
    yajl_gen generator;
    bool is_in_string;
};

// People read this output too, so a space follows each comma and colon. yajl hands over each
// delimiter by itself, and a quote inside a string together with its backslash.
static void print_fragment(void *context, const char *text, size_t size) {
    JsonWriter *json = context;
    fwrite(text, 1, size, stdout);
    json->is_in_string ^= size == 1 && *text == '"';
    if (size == 1 && !json->is_in_string && (*text == ',' || *text == ':')) {
        putchar(' ');
    }
}

JsonWriter *json_writer_new(void) {
    JsonWriter *json = check_allocation(calloc(1, sizeof *json));
    json->generator = check_allocation(yajl_gen_alloc(NULL));
    yajl_gen_config(json->generator, yajl_gen_print_callback, print_fragment, json);
    return json;
}

void json_writer_finish(JsonWriter *json) {
    putchar('\n');
    yajl_gen_free(json->generator);
    free(json);
}

// Prints the key, if there is one, and returns the generator for the value.
static yajl_gen put_key(JsonWriter *json, const char *key) {
    json_put_string(json, NULL, key);
    return json->generator;
}

void json_begin_object(JsonWriter *json, const char *key) {
    yajl_gen_map_open(put_key(json, key));
}

void json_end_object(JsonWriter *json) {
    yajl_gen_map_close(json->generator);
}

void json_begin_array(JsonWriter *json, const char *key) {
    yajl_gen_array_open(put_key(json, key));
}

void json_end_array(JsonWriter *json) {
    yajl_gen_array_close(json->generator);
}

void json_put_null(JsonWriter *json, const char *key) {
    yajl_gen_null(put_key(json, key));
}

void json_put_bool(JsonWriter *json, const char *key, bool value) {
    yajl_gen_bool(put_key(json, key), value);
}

void json_put_integer(JsonWriter *json, const char *key, int64_t value) {
    yajl_gen_integer(put_key(json, key), value);
}

// yajl's own reals have 20 digits. These always have a point or an exponent, so that no reader
// takes one for an integer, and the exponent has no padding.
void json_put_real(JsonWriter *json, const char *key, double value, int digits) {
    char text[40];
    snprintf(text, sizeof text, "%.*g", digits, value);
    const size_t end = strcspn(text, "e");
    if (text[end]) {
        snprintf(text + end, sizeof text - end, "e%ld", strtol(text + end + 1, NULL, 10));
    } else if (!strchr(text, '.')) {
        snprintf(text + end, sizeof text - end, ".0");
    }
    yajl_gen_number(put_key(json, key), text, strlen(text));
}

void json_put_string(JsonWriter *json, const char *key, const char *text) {
    if (text && find_bad_byte(text, strlen(text))) {
        json_put_null(json, key);
    } else if (text) {
        yajl_gen_string(put_key(json, key), (const unsigned char *)text, strlen(text));
    }
}

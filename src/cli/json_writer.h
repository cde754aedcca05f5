// Prints one JSON value to standard output, on one line.
//
// In each function `key` names the member of the object that is open. It is null for an item of an
// array, and for the outermost value.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    JSON_SHORT_DIGITS = 6,  // significant digits; enough for a measured time
    JSON_EXACT_DIGITS = 17, // enough to tell any two doubles apart
};

typedef struct JsonWriter JsonWriter;

JsonWriter *json_writer_new(void);
// Ends the line and frees the writer.
void json_writer_finish(JsonWriter *json);

void json_begin_object(JsonWriter *json, const char *key);
void json_end_object(JsonWriter *json);
void json_begin_array(JsonWriter *json, const char *key);
void json_end_array(JsonWriter *json);

void json_put_null(JsonWriter *json, const char *key);
void json_put_bool(JsonWriter *json, const char *key, bool value);
void json_put_integer(JsonWriter *json, const char *key, int64_t value);
void json_put_real(JsonWriter *json, const char *key, double value, int digits);
// Prints nothing if `text` is null. Text that is not UTF-8, as a file name may be, prints as null.
void json_put_string(JsonWriter *json, const char *key, const char *text);

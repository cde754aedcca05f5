// Declares the functions that cross between a WebAssembly module and JavaScript, where a pointer is
// a number.
#pragma once

// Opens the definition of a function that JavaScript calls.
#define EXPORTED(result, name, ...)                                                                \
    __attribute__((export_name(#name))) result name(__VA_ARGS__);                                  \
    result name(__VA_ARGS__)

// Declares a function that JavaScript supplies.
#define IMPORTED(result, name, ...)                                                                \
    __attribute__((import_module("page"), import_name(#name))) result name(__VA_ARGS__)

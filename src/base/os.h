// Everything that Tesela asks of the operating system. Other code uses only ISO C and this header,
// so a new host needs only its own versions of os_posix.c and os_text_posix.c.
//
// Paths are UTF-8 and separate folders with '/'. Causes of failure are errno values. No type of the
// host appears here, and a host may refuse whatever it lacks, such as threads or shared libraries.
#pragma once

#include <stdatomic.h>

#include "src/base/arena.h"
#include "src/base/files.h"

// ---- Text ----
// These are in the library `base`, and also build as WebAssembly. The rest are the library `os`.

// Like strcmp() and strncmp(), but an ASCII letter equals its other case.
int os_compare_caseless(const char *a, const char *b);
int os_compare_caseless_n(const char *a, const char *b, size_t max_size);
// These take a Unicode code point, and do not depend on the user's language settings.
bool os_is_alphanumeric(uint32_t code);
uint32_t os_to_lower(uint32_t code);
// How many columns the character takes in a terminal, or -1 if it cannot be printed.
int os_character_width(uint32_t code);

// ---- Files ----

typedef enum {
    FILE_KIND_UNKNOWN, // it is missing or cannot be examined
    FILE_KIND_REGULAR,
    FILE_KIND_FOLDER,
    FILE_KIND_OTHER, // such as a pipe, a device or a link
} FileKind;

typedef struct {
    FileKind kind;
    int error; // why the kind is unknown; all other fields are then zero
    uint64_t size;
    uint64_t device; // this and `inode` identify the file, whatever name or link leads to it
    uint64_t inode;
    int64_t modified_seconds;
    uint64_t stamp; // changes whenever the file is written, replaced, made or removed
} FileInfo;

FileInfo os_file_info(const char *path);
// The same, but if the path ends in a symbolic link, it describes the link itself.
FileInfo os_link_info(const char *path);

static inline bool os_is_same_file(FileInfo a, FileInfo b) {
    return !a.error && !b.error && a.device == b.device && a.inode == b.inode;
}

// These three set errno when they return false or null.
bool os_can_read(const char *path);
// Returns the absolute path with no links in it.
const char *os_real_path(Arena *arena, const char *path);
// Reads at most `max_size` bytes of a file or a pipe, and adds a zero after them.
const char *os_read_file(Arena *arena, const char *path, size_t max_size, size_t *size);

// Returns the names in a folder, sorted and followed by a null. An unreadable folder has none.
const char *const *os_list_folder(Arena *arena, const char *path);

// Waits until no other process holds the file's lock. The result is for os_unlock_file().
intptr_t os_lock_file(const char *path);
void os_unlock_file(intptr_t lock);

typedef struct {
    bool makes_folders;
    bool is_durable; // the files must also survive a power cut
} ReplaceOptions;

typedef struct {
    const char *path;
    const char *cause; // null if all went well
} ReplaceFailure;

// Replaces all of the files or none, even if the disk fills or a signal arrives. After a failure
// nothing new is left, not even a folder. A symbolic link is replaced and not followed, so that a
// link in a stranger's folder cannot redirect the write to a file elsewhere.
ReplaceFailure os_replace_files(const OutputFile *files, uint32_t count, ReplaceOptions options);

// ---- Shared libraries ----

// The folder that holds this program, ending in '/'; or "" if that is not known.
const char *os_program_folder(Arena *arena);
// A library stays loaded until the program ends. After a null, os_library_error() says why.
void *os_load_library(const char *name);
void *os_library_symbol(void *library, const char *name);
const char *os_library_error(void);

// ---- Time ----

// Real time in seconds, from an arbitrary start. It never goes backwards.
double os_wall_seconds(void);
// The processor time that this process, or this thread, has used.
double os_process_cpu_seconds(void);
double os_thread_cpu_seconds(void);
void os_sleep(double seconds);

// ---- Memory and processors ----

// How much this process may use, which in a container is less than the computer has.
size_t os_memory_bytes(void);
uint32_t os_core_count(void);

// Reserves zeroed address space that takes up memory only as it is used, so that a large array can
// grow without being copied. Returns null if there is none.
void *os_reserve_pages(size_t size);
// Accepts null.
void os_release_pages(void *pages, size_t size);

// ---- Threads ----

typedef struct OsThread OsThread;
// A mutex and a condition variable.
typedef struct OsMonitor OsMonitor;

// Returns null if no thread can be started. The function's result is ignored.
OsThread *os_thread_start(void *(*function)(void *context), void *context);
// Waits for the thread to end, and frees it.
void os_thread_join(OsThread *thread);

OsMonitor *os_monitor_new(void);
void os_monitor_free(OsMonitor *monitor);
void os_monitor_lock(OsMonitor *monitor);
void os_monitor_unlock(OsMonitor *monitor);
void os_monitor_notify(OsMonitor *monitor);
// Gives up the lock while it waits to be notified. Returns false if os_wall_seconds() reaches the
// deadline first.
bool os_monitor_wait(OsMonitor *monitor, double deadline);

// ---- Signals and the terminal ----

// Makes a write that passes `ulimit -f` fail, so that it can be reported, instead of ending the
// process.
void os_ignore_file_size_signal(void);
// Returns a flag that Ctrl-C or a request to terminate will set. A second one ends the process.
const atomic_bool *os_catch_interrupts(void);

bool os_stderr_is_terminal(void);
// Discards whatever is written to standard error, until it is called again with false.
void os_mute_stderr(bool is_muted);

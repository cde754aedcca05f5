// os.h for Linux. It is POSIX apart from /proc, /sys, processor affinity and huge pages.
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "src/base/list.h"
#include "src/base/os.h"

#define STAMP_MULTIPLIER 0x9E3779B97F4A7C15U

enum {
    ALL_PERMISSIONS = S_IRWXU | S_IRWXG | S_IRWXO,
    // Huge pages are used only past this size, because clearing one would slow a small search.
    HUGE_PAGES_OFFSET = 1 << 20,
};

// ---- Files ----

static FileInfo file_info(int result, const struct stat *status) {
    if (result != 0) {
        return (FileInfo){.error = errno};
    }
    const uint64_t parts[] = {status->st_ino, (uint64_t)status->st_size,
                              (uint64_t)status->st_ctim.tv_sec, (uint64_t)status->st_ctim.tv_nsec};
    uint64_t stamp = 1;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        stamp = (stamp + parts[i]) * STAMP_MULTIPLIER;
    }
    const FileKind kind = S_ISREG(status->st_mode)   ? FILE_KIND_REGULAR
                          : S_ISDIR(status->st_mode) ? FILE_KIND_FOLDER
                                                     : FILE_KIND_OTHER;
    return (FileInfo){
        kind, 0, (uint64_t)status->st_size, status->st_dev, status->st_ino, status->st_mtime,
        stamp};
}

FileInfo os_file_info(const char *path) {
    struct stat status;
    return file_info(stat(path, &status), &status);
}

FileInfo os_link_info(const char *path) {
    struct stat status;
    return file_info(lstat(path, &status), &status);
}

bool os_can_read(const char *path) {
    return access(path, R_OK) == 0;
}

const char *os_real_path(Arena *arena, const char *path) {
    char real_path[PATH_MAX];
    return realpath(path, real_path) ? arena_string(arena, real_path, strlen(real_path)) : NULL;
}

// A pipe has no size, so it gets a block of `max_size`. Pages that are not reached cost nothing.
const char *os_read_file(Arena *arena, const char *path, size_t max_size, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    struct stat status;
    const FileInfo info = file_info(fstat(fileno(file), &status), &status);
    const size_t capacity =
        info.kind == FILE_KIND_REGULAR && info.size < max_size ? info.size : max_size;
    char *bytes = arena_alloc(arena, capacity + 1);
    *size = fread(bytes, 1, capacity, file);
    const int error = ferror(file) ? errno : 0;
    fclose(file);
    errno = error;
    return error ? NULL : bytes;
}

const char *const *os_list_folder(Arena *arena, const char *path) {
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort);
    const char **names = ARENA_NEW(arena, const char *, count > 0 ? count + 1 : 1);
    for (int i = 0; i < count; i++) {
        names[i] = arena_string(arena, entries[i]->d_name, strlen(entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return names;
}

intptr_t os_lock_file(const char *path) {
    const int descriptor = open(path, O_RDONLY);
    flock(descriptor, LOCK_EX);
    return descriptor;
}

void os_unlock_file(intptr_t lock) {
    close((int)lock);
}

// ---- Replacing files ----
// Every file is first written in full under a temporary name. Only then are they all renamed, which
// needs no room on the disk. Signals are held back until that is over.

typedef struct {
    Arena arena;
    ReplaceOptions options;
    LIST(const char *) folders; // that were made, outermost first
    LIST(const char *) temporaries;
} Replacement;

// Makes the missing folders on the path. Returns false, with errno set, if it cannot.
static bool make_folders(Replacement *replacement, const char *path) {
    for (const char *end = strchr(path + 1, '/'); end; end = strchr(end + 1, '/')) {
        const char *folder = arena_string(&replacement->arena, path, (size_t)(end - path));
        if (mkdir(folder, ALL_PERMISSIONS) == 0) {
            LIST_PUSH(&replacement->arena, &replacement->folders, folder);
        } else if (errno != EEXIST) {
            return false;
        }
    }
    return true;
}

// The temporary name is not made from the file's, which may already be as long as a name can be.
static FILE *open_temporary(Replacement *replacement, const char *path) {
    for (uint32_t number = 0;; number++) {
        const char *temporary =
            arena_format(&replacement->arena, "%.*s.tesela-%ld-%u",
                         (int)(path_file_name(path) - path), path, (long)getpid(), number);
        FILE *stream = fopen(temporary, "wbx");
        if (stream) {
            LIST_PUSH(&replacement->arena, &replacement->temporaries, temporary);
        }
        if (stream || errno != EEXIST) {
            return stream;
        }
    }
}

// Returns the cause of a failure, or null.
static const char *write_temporary(Replacement *replacement, const OutputFile *file) {
    struct stat old;
    const bool exists = stat(file->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return S_ISDIR(old.st_mode) ? "it is a folder" : "it is not an ordinary file";
    }
    if (replacement->options.makes_folders && !make_folders(replacement, file->path)) {
        return strerror(errno);
    }
    FILE *stream = open_temporary(replacement, file->path);
    if (!stream) {
        return strerror(errno);
    }
    if (exists) {
        fchmod(fileno(stream), old.st_mode & ALL_PERMISSIONS); // this may fail on a flash card
    }
    const Buffer *contents = &file->contents;
    const bool is_written =
        (!contents->size || fwrite(contents->bytes, contents->size, 1, stream)) &&
        fflush(stream) == 0 && (!replacement->options.is_durable || fsync(fileno(stream)) == 0);
    const char *cause = is_written ? NULL : strerror(errno);
    return fclose(stream) == 0 || cause ? cause : strerror(errno);
}

static ReplaceFailure write_all(Replacement *replacement, const OutputFile *files, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const char *cause = write_temporary(replacement, &files[i]);
        if (cause) {
            return (ReplaceFailure){files[i].path, cause};
        }
    }
    for (uint32_t i = 0; i < replacement->temporaries.count; i++) {
        if (rename(replacement->temporaries.items[i], files[i].path) != 0) {
            return (ReplaceFailure){files[i].path, strerror(errno)};
        }
    }
    return (ReplaceFailure){0};
}

static void remove_leftovers(const Replacement *replacement) {
    for (uint32_t i = 0; i < replacement->temporaries.count; i++) {
        unlink(replacement->temporaries.items[i]);
    }
    for (uint32_t i = replacement->folders.count; i-- > 0;) {
        rmdir(replacement->folders.items[i]);
    }
}

ReplaceFailure os_replace_files(const OutputFile *files, uint32_t count, ReplaceOptions options) {
    Replacement replacement = {.options = options};
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const ReplaceFailure failure = write_all(&replacement, files, count);
    if (failure.cause) {
        remove_leftovers(&replacement);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    arena_free(&replacement.arena);
    return failure;
}

// ---- Shared libraries ----

const char *os_program_folder(Arena *arena) {
    char path[PATH_MAX] = "";
    const char *slash =
        readlink("/proc/self/exe", path, PATH_MAX - 1) > 0 ? strrchr(path, '/') : NULL;
    return arena_string(arena, path, slash ? (size_t)(slash + 1 - path) : 0);
}

void *os_load_library(const char *name) {
    return dlopen(name, RTLD_NOW);
}

void *os_library_symbol(void *library, const char *name) {
    return dlsym(library, name);
}

const char *os_library_error(void) {
    return dlerror();
}

// ---- Time ----

static double read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static struct timespec to_timespec(double seconds) {
    const time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

double os_wall_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double os_process_cpu_seconds(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double os_thread_cpu_seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

// The added nanosecond makes up for rounding down, so that the sleep is never too short.
void os_sleep(double seconds) {
    const struct timespec duration = to_timespec(seconds + 1e-9);
    nanosleep(&duration, NULL);
}

// ---- Memory and processors ----

size_t os_memory_bytes(void) {
    Arena arena = {0};
    size_t size = 0;
    const char *text = os_read_file(&arena, "/sys/fs/cgroup/memory.max", 32, &size);
    const size_t installed = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    const size_t container_limit = text ? strtoull(text, NULL, 10) : 0;
    arena_free(&arena);
    return container_limit && container_limit < installed ? container_limit : installed;
}

uint32_t os_core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
}

void *os_reserve_pages(size_t size) {
    char *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED) {
        return NULL;
    }
    if (size > HUGE_PAGES_OFFSET) {
        madvise(pages + HUGE_PAGES_OFFSET, size - HUGE_PAGES_OFFSET, MADV_HUGEPAGE);
    }
    return pages;
}

void os_release_pages(void *pages, size_t size) {
    if (pages) {
        munmap(pages, size);
    }
}

// ---- Threads ----

struct OsThread {
    pthread_t id;
};

struct OsMonitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

OsThread *os_thread_start(void *(*function)(void *context), void *context) {
    OsThread *thread = check_allocation(malloc(sizeof *thread));
    if (pthread_create(&thread->id, NULL, function, context) != 0) {
        free(thread);
        return NULL;
    }
    return thread;
}

void os_thread_join(OsThread *thread) {
    pthread_join(thread->id, NULL);
    free(thread);
}

OsMonitor *os_monitor_new(void) {
    OsMonitor *monitor = check_allocation(malloc(sizeof *monitor));
    *monitor = (OsMonitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return monitor;
}

void os_monitor_free(OsMonitor *monitor) {
    free(monitor);
}

void os_monitor_lock(OsMonitor *monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void os_monitor_unlock(OsMonitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void os_monitor_notify(OsMonitor *monitor) {
    pthread_cond_signal(&monitor->condition);
}

bool os_monitor_wait(OsMonitor *monitor, double deadline) {
    const struct timespec until =
        to_timespec(deadline - os_wall_seconds() + read_clock(CLOCK_REALTIME));
    return pthread_cond_timedwait(&monitor->condition, &monitor->mutex, &until) == 0;
}

// ---- Signals and the terminal ----

// A signal handler can reach nothing but a global.
static atomic_bool is_interrupted;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    atomic_store(&is_interrupted, true);
}

const atomic_bool *os_catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = note_interrupt,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &is_interrupted;
}

void os_ignore_file_size_signal(void) {
    signal(SIGXFSZ, SIG_IGN);
}

bool os_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

void os_mute_stderr(bool is_muted) {
    static int original = -1;
    original = is_muted ? dup(STDERR_FILENO) : original;
    const int destination = is_muted ? open("/dev/null", O_WRONLY) : original;
    dup2(destination, STDERR_FILENO);
    close(destination);
}

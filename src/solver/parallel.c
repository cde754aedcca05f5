#include "src/solver/parallel.h"

#include "runtime/base/integers.h"

#define SECONDS_BETWEEN_PROGRESS 0.2

enum {
    // More threads than this on one level would only repeat each other.
    MAX_THREADS_PER_LEVEL = 4,
};

typedef struct {
    SearchControl control;
    double began;
    uint32_t threads_joined;
    uint32_t threads_running;
    LevelOutcome outcome;
} LevelJob;

typedef struct {
    const SolveRequest *request;
    size_t memory_per_thread;
    LevelJob *jobs;
    // It guards the counts below, and all of a job but its atomic fields. It is notified when a job
    // ends.
    OsMonitor *monitor;
    uint32_t jobs_started;
    uint32_t jobs_done;
} ThreadPool;

typedef struct {
    ThreadPool *pool;
    OsThread *thread;
    Arena results;
} Worker;

static bool is_done(const LevelJob *job) {
    return job->threads_joined && !job->threads_running;
}

// Returns a level that has not been started, or else the running one that has had the fewest
// threads. Returns null if there is nothing left to help with.
static LevelJob *choose_job(ThreadPool *pool) {
    const SolveRequest *request = pool->request;
    if (pool->jobs_started < request->level_count) {
        LevelJob *job = &pool->jobs[pool->jobs_started];
        job->outcome.level = request->first_level + pool->jobs_started++;
        job->began = os_wall_seconds();
        job->control.deadline = job->began + request->seconds_per_level;
        job->control.interrupted = request->interrupted;
        return job;
    }
    LevelJob *best = NULL;
    for (LevelJob *job = pool->jobs;
         !request->query.wants_shortest && job < pool->jobs + pool->jobs_started; job++) {
        if (job->threads_running && job->threads_joined < MAX_THREADS_PER_LEVEL &&
            !search_should_stop(&job->control) &&
            (!best || job->threads_joined <= best->threads_joined)) {
            best = job;
        }
    }
    return best;
}

static void record_result(ThreadPool *pool, LevelJob *job, SolveResult result) {
    LevelOutcome *outcome = &job->outcome;
    if (outcome->result.status == SOLVE_UNKNOWN) {
        outcome->result = result;
        outcome->seconds = os_wall_seconds() - job->began;
    }
    if (result.status != SOLVE_UNKNOWN) {
        atomic_store(&job->control.is_finished, true);
    }
    if (--job->threads_running == 0) {
        outcome->generated = atomic_load(&job->control.generated);
        outcome->stored = atomic_load(&job->control.stored);
        pool->jobs_done++;
        os_monitor_notify(pool->monitor);
    }
}

static void *run_worker(void *context) {
    Worker *worker = context;
    ThreadPool *pool = worker->pool;
    os_monitor_lock(pool->monitor);
    for (LevelJob *job; (job = choose_job(pool));) {
        const SolveTask task = {job->outcome.level, job->threads_joined++, pool->memory_per_thread,
                                &job->control};
        job->threads_running++;
        os_monitor_unlock(pool->monitor);
        SolveResult result = {.reason = REASON_INTERRUPTED};
        if (!atomic_load(pool->request->interrupted)) {
            result = solve_level(&pool->request->query, task, &worker->results);
        }
        os_monitor_lock(pool->monitor);
        record_result(pool, job, result);
    }
    os_monitor_unlock(pool->monitor);
    return NULL;
}

static SolveProgress progress_of(const ThreadPool *pool) {
    SolveProgress progress = {pool->jobs_done, pool->request->level_count, 0};
    for (const LevelJob *job = pool->jobs; job < pool->jobs + pool->jobs_started; job++) {
        progress.generated += is_done(job) ? 0 : atomic_load(&job->control.generated);
    }
    return progress;
}

// Returns true once the job is done. If that takes too long, it fills in `progress` and returns
// false.
static bool wait_for_job(ThreadPool *pool, const LevelJob *job, SolveProgress *progress) {
    const double deadline = os_wall_seconds() + SECONDS_BETWEEN_PROGRESS;
    os_monitor_lock(pool->monitor);
    while (!is_done(job) && os_monitor_wait(pool->monitor, deadline)) {
    }
    const bool done = is_done(job);
    *progress = done ? *progress : progress_of(pool);
    os_monitor_unlock(pool->monitor);
    return done;
}

static void report_outcomes(ThreadPool *pool) {
    const SolveRequest *request = pool->request;
    for (const LevelJob *job = pool->jobs; job < pool->jobs + request->level_count; job++) {
        for (SolveProgress progress = {0}; !wait_for_job(pool, job, &progress);) {
            request->on_progress(request->context, progress);
        }
        request->on_outcome(request->context, &job->outcome);
    }
}

bool solve_in_parallel(const SolveRequest *request) {
    const uint32_t useful =
        request->level_count * (request->query.wants_shortest ? 1 : MAX_THREADS_PER_LEVEL);
    const uint32_t threads = min_u32(request->threads, useful);
    Arena arena = {0};
    ThreadPool pool = {.request = request,
                       .memory_per_thread = request->memory_limit / threads,
                       .jobs = ARENA_NEW(&arena, LevelJob, request->level_count),
                       .monitor = os_monitor_new()};
    Worker *workers = ARENA_NEW(&arena, Worker, threads);
    uint32_t started = 0;
    for (; started < threads; started++) {
        workers[started].pool = &pool;
        workers[started].thread = os_thread_start(run_worker, &workers[started]);
        if (!workers[started].thread) {
            break;
        }
    }
    if (started) {
        report_outcomes(&pool);
    }
    for (uint32_t i = 0; i < started; i++) {
        os_thread_join(workers[i].thread);
        arena_free(&workers[i].results);
    }
    os_monitor_free(pool.monitor);
    arena_free(&arena);
    return started;
}

#include "src/solver/crew.h"

#include <pthread.h>
#include <time.h>

enum {
    NANOSECONDS_A_SECOND = 1000000000,
    NANOSECONDS_BETWEEN_PROGRESS = 200000000,
    // More threads than this on one level would only repeat each other.
    MOST_THREADS_A_LEVEL = 4,
};

typedef struct {
    Watch watch;
    double began;
    uint32_t threads_joined;
    uint32_t threads_at_work;
    LevelResult result;
} Job;

typedef struct {
    const CrewOrders *orders;
    size_t memory_a_thread;
    Job *jobs;
    pthread_mutex_t lock; // over all below, and the jobs but for their watches
    pthread_cond_t job_done;
    uint32_t jobs_begun;
    uint32_t jobs_done;
} Crew;

typedef struct {
    Crew *crew;
    pthread_t thread;
    Arena answers;
} Worker;

static bool is_done(const Job *job) {
    return job->threads_joined && !job->threads_at_work;
}

static Job *choose_job(Crew *crew) {
    const CrewOrders *orders = crew->orders;
    if (crew->jobs_begun < orders->level_count) {
        Job *job = &crew->jobs[crew->jobs_begun];
        job->result.level = orders->first_level + crew->jobs_begun++;
        job->began = watch_clock();
        job->watch.deadline = job->began + orders->seconds_a_level;
        job->watch.interrupted = orders->interrupted;
        return job;
    }
    Job *best = NULL;
    for (Job *job = crew->jobs;
         !orders->question.wants_shortest && job < crew->jobs + crew->jobs_begun; job++) {
        if (job->threads_at_work && job->threads_joined < MOST_THREADS_A_LEVEL &&
            !watch_says_stop(&job->watch) &&
            (!best || job->threads_joined <= best->threads_joined)) {
            best = job;
        }
    }
    return best;
}

static void hand_in(Crew *crew, Job *job, Answer answer) {
    LevelResult *result = &job->result;
    if (result->answer.verdict == VERDICT_UNKNOWN) {
        result->answer = answer;
        result->seconds = watch_clock() - job->began;
    }
    if (answer.verdict != VERDICT_UNKNOWN) {
        atomic_store(&job->watch.is_settled, true);
    }
    if (--job->threads_at_work == 0) {
        result->generated = atomic_load(&job->watch.generated);
        result->stored = atomic_load(&job->watch.stored);
        crew->jobs_done++;
        pthread_cond_signal(&crew->job_done);
    }
}

static void *work(void *context) {
    Worker *worker = context;
    Crew *crew = worker->crew;
    pthread_mutex_lock(&crew->lock);
    for (Job *job; (job = choose_job(crew));) {
        const Assignment assignment = {job->result.level, job->threads_joined++,
                                       crew->memory_a_thread, &job->watch};
        job->threads_at_work++;
        pthread_mutex_unlock(&crew->lock);
        Answer answer = {.doubt = DOUBT_INTERRUPTED};
        if (!atomic_load(crew->orders->interrupted)) {
            answer = solver_answer(&crew->orders->question, assignment, &worker->answers);
        }
        pthread_mutex_lock(&crew->lock);
        hand_in(crew, job, answer);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static Progress progress_of(const Crew *crew) {
    Progress progress = {crew->jobs_done, crew->orders->level_count, 0};
    for (const Job *job = crew->jobs; job < crew->jobs + crew->jobs_begun; job++) {
        progress.generated += is_done(job) ? 0 : atomic_load(&job->watch.generated);
    }
    return progress;
}

// Returns whether the job is done, or else has waited a moment and filled in `progress`.
static bool await(Crew *crew, const Job *job, Progress *progress) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += NANOSECONDS_BETWEEN_PROGRESS;
    until.tv_sec += until.tv_nsec / NANOSECONDS_A_SECOND;
    until.tv_nsec %= NANOSECONDS_A_SECOND;
    pthread_mutex_lock(&crew->lock);
    while (!is_done(job) && pthread_cond_timedwait(&crew->job_done, &crew->lock, &until) == 0) {
    }
    const bool done = is_done(job);
    *progress = done ? *progress : progress_of(crew);
    pthread_mutex_unlock(&crew->lock);
    return done;
}

static void report_results(Crew *crew) {
    const CrewOrders *orders = crew->orders;
    for (const Job *job = crew->jobs; job < crew->jobs + orders->level_count; job++) {
        for (Progress progress = {0}; !await(crew, job, &progress);) {
            orders->on_progress(orders->context, progress);
        }
        orders->on_result(orders->context, &job->result);
    }
}

bool crew_solve(const CrewOrders *orders) {
    const uint32_t useful =
        orders->level_count * (orders->question.wants_shortest ? 1 : MOST_THREADS_A_LEVEL);
    const uint32_t threads = orders->threads < useful ? orders->threads : useful;
    Arena arena = {0};
    Crew crew = {orders,
                 orders->memory_limit / threads,
                 ARENA_NEW(&arena, Job, orders->level_count),
                 PTHREAD_MUTEX_INITIALIZER,
                 PTHREAD_COND_INITIALIZER,
                 0,
                 0};
    Worker *workers = ARENA_NEW(&arena, Worker, threads);
    uint32_t started = 0;
    for (; started < threads; started++) {
        workers[started].crew = &crew;
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0) {
            break;
        }
    }
    if (started) {
        report_results(&crew);
    }
    for (uint32_t i = 0; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
        arena_free(&workers[i].answers);
    }
    arena_free(&arena);
    return started;
}

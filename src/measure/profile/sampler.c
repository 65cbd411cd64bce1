#include "measure/profile/sampler.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <unistd.h>

#include "measure/profile/attribution.h"

#define QUANTUM_NANOSECONDS 5000
#define USUAL_PERIOD_QUANTA 10

struct sampler {
    struct rings rings;
    struct attribution attribution;
    pthread_t reader;
    int stop_fd;
};

struct sampler *sampler_open(struct error *err)
{
    if (!elfutils_load(err))
        return NULL;
    struct sampler *sampler = xcalloc(1, sizeof *sampler);
    attribution_init(&sampler->attribution);
    sampler->stop_fd = eventfd(0, EFD_CLOEXEC);
    if (sampler->stop_fd >= 0 ? rings_open(&sampler->rings, err) : error_system(err, "eventfd: %s", strerror(errno)))
        return sampler;
    sampler_close(sampler);
    return NULL;
}

void sampler_close(struct sampler *sampler)
{
    if (!sampler)
        return;
    rings_close(&sampler->rings);
    attribution_free(&sampler->attribution);
    if (sampler->stop_fd >= 0)
        close(sampler->stop_fd);
    free(sampler);
}

struct profile *sampler_profile(void)
{
    return profile_make("s", QUANTUM_NANOSECONDS / 1e9);
}

static void *read_rings(void *context)
{
    struct sampler *sampler = context;
    while (rings_wait(&sampler->rings, sampler->stop_fd))
        attribution_collect(&sampler->attribution, &sampler->rings);
    return NULL;
}

/* Signals stay with the main thread, which holds them back at times. */
static int start_reader(struct sampler *sampler)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&sampler->reader, NULL, read_rings, sampler);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return failure;
}

bool sampler_start(struct sampler *sampler, pid_t launcher, struct profile *profile, struct error *err)
{
    /* With one period, a short program would be hit in the same places every time. The sides of a round share one. */
    uint64_t usual = MAX(USUAL_PERIOD_QUANTA, sampler->rings.shortest_period / QUANTUM_NANOSECONDS);
    uint64_t quanta = usual - 2 + profile->executions * 2 % 5;
    profile->grain = (double)usual * profile->quantum;
    attribution_begin(&sampler->attribution, profile, quanta);
    bool ok = rings_start(&sampler->rings, launcher, quanta * QUANTUM_NANOSECONDS, err);
    int failure = ok ? start_reader(sampler) : 0;
    if (failure)
        ok = error_system(err, "cannot start a thread to read samples: %s", strerror(failure));
    if (!ok)
        rings_stop(&sampler->rings);
    return ok;
}

static void add_row(struct profile *profile, const char *name, double quanta)
{
    if (quanta >= 1)
        profile_add_cost(profile, profile_function(profile, name, ""), (uint64_t)quanta);
}

void sampler_stop(struct sampler *sampler, double cpu_seconds, bool keep)
{
    struct attribution *attribution = &sampler->attribution;
    struct profile *profile = attribution->profile;
    eventfd_t stopped;
    rings_stop(&sampler->rings);
    eventfd_write(sampler->stop_fd, 1);
    pthread_join(sampler->reader, NULL);
    eventfd_read(sampler->stop_fd, &stopped);
    attribution_end(attribution, &sampler->rings);

    double period = (double)attribution->quanta_per_sample;
    double unseen = cpu_seconds / profile->quantum - (double)attribution->samples * period;
    double lost = fmax(0, fmin((double)attribution->lost * period, unseen));
    add_row(profile, FUNCTION_LOST, lost);
    /* An ordinary user's timer stays silent while the program is in the kernel. */
    if (!sampler->rings.sees_kernel)
        add_row(profile, FUNCTION_KERNEL, unseen - lost);
    if (keep) {
        profile->samples += attribution->samples;
        profile->lost_samples += attribution->lost;
    }
    profile_end_execution(profile, keep);
}

#include "measure/launch/job.h"

#include <string.h>

struct job_header {
    size_t size;
    size_t list_lengths[3];
    struct job job;
};

static void add_string(struct buffer *out, const char *text)
{
    buffer_add(out, text ? text : "", text ? strlen(text) + 1 : 1);
}

void job_encode(const struct job *job, struct buffer *out)
{
    struct job_header header = {.job = *job};
    size_t start = out->length;
    buffer_add(out, &header, sizeof header);
    if (job->counter_count)
        buffer_add(out, job->counters, job->counter_count * sizeof *job->counters);
    add_string(out, job->path);
    add_string(out, job->folder);
    add_string(out, job->input);
    add_string(out, job->scratch);
    char *const *lists[] = {job->argv, job->variables, job->perf_argv};
    for (size_t i = 0; i < 3; i++) {
        while (lists[i] && lists[i][header.list_lengths[i]])
            add_string(out, lists[i][header.list_lengths[i]++]);
    }
    header.size = out->length - start;
    memcpy(out->data + start, &header, sizeof header);
}

static char *next_string(char **at)
{
    char *text = *at;
    *at += strlen(text) + 1;
    return text;
}

struct job job_decode(char *bytes, struct buffer *lists)
{
    struct job_header header;
    memcpy(&header, bytes, sizeof header);
    struct job job = header.job;
    job.counters = (const void *)(bytes + sizeof header);
    char *at = bytes + sizeof header + job.counter_count * sizeof *job.counters;
    job.path = next_string(&at);
    job.folder = next_string(&at);
    job.input = next_string(&at);
    job.scratch = next_string(&at);
    size_t pointers = header.list_lengths[0] + header.list_lengths[1] + header.list_lengths[2] + 3;
    char **slot = (void *)buffer_reserve(lists, pointers * sizeof *slot);
    char *const **starts[] = {&job.argv, &job.variables, &job.perf_argv};
    for (size_t i = 0; i < 3; i++) {
        *starts[i] = slot;
        for (size_t n = 0; n < header.list_lengths[i]; n++)
            *slot++ = next_string(&at);
        *slot++ = NULL;
    }
    return job;
}

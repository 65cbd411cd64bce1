/* namesakes.h: keeps apart the benchmarks that only share a name, whose values must never be averaged.
 *
 * None of them keeps the bare name, or their order would decide what is compared with what. That a name is shared shows
 * only once it has been handed out, so the input is read again until a reading leaves is_unsettled false. */
#ifndef BENCHDB_FORMATS_NAMESAKES_H
#define BENCHDB_FORMATS_NAMESAKES_H

#include "base/buffer.h"
#include "base/names.h"

/* A benchmark that asks for its name. */
struct claim {
    const char *name;
    const char *traits; /* a line for each thing that could follow the name, such as " (small)\n db=sqlite\n" */
    const char *place;  /* in its file: the same name, traits and place are a repetition */
    bool is_anonymous;  /* neither the name nor the file says which program it is from */
};

struct bearer {
    uint64_t place; /* a hash */
    uint32_t traits, file;
    bool is_anonymous;
};

struct numbering {
    size_t count, met; /* in any reading, and so far in this one */
};

/* The bearers of one file. */
struct roll {
    uint32_t *items;
    size_t count, capacity;
    bool has_new_names;
};

/* Start from {0}; release with namesakes_free. */
struct namesakes {
    /* What the readings have learnt. Each key starts with the number of its run, or of its run and file. */
    struct name_set shared; /* names whose bearers differ in their traits */
    struct strings common;  /* for each, the traits that all of them have */
    struct name_set numbered;
    ARRAY(struct numbering) numbering;
    struct name_set unlike; /* names that are not the same benchmark in each of a run's files */
    struct name_set with_settings, varied;
    ARRAY(uint64_t) first_settings; /* a hash for each of with_settings */

    /* This reading. */
    bool is_unsettled; /* it has learnt something */
    uint32_t run, file;
    const char *file_name;
    struct name_set places; /* of the numbered */
    ARRAY(size_t) ordinals;
    char *numbered_example, *unlike_example; /* from this file, or NULL */

    /* This run. */
    struct name_set given, traits;
    ARRAY(struct bearer) bearers; /* numbered like `given` */
    ARRAY(struct roll) rolls;
    struct buffer text, key;
};

void namesakes_begin_reading(struct namesakes *namesakes);
/* Names are shared only within a run. */
void namesakes_begin_run(struct namesakes *namesakes);
/* The name must last until the file's end. */
void namesakes_begin_file(struct namesakes *namesakes, const char *name);
/* Equal claims in several files are repetitions, unless the files name no program and each has a benchmark that the
 * other lacks. */
void namesakes_end_file(struct namesakes *namesakes);

/* Whether this file has the name under several settings. Between files, a setting tells no benchmarks apart. */
bool namesakes_settings_vary(struct namesakes *namesakes, const char *name, const char *settings);
/* NAME, then the traits in which its bearers differ, then " #1 of 2" if that is not enough, or " (FILE)". Valid until
 * the run ends. */
const char *namesakes_name(struct namesakes *namesakes, const struct claim *claim);
void namesakes_free(struct namesakes *namesakes);

#endif

/* run_ref.h: the git ref that holds a file for each run. No branch, index or work tree is touched. */
#ifndef BENCHDB_GIT_RUN_REF_H
#define BENCHDB_GIT_RUN_REF_H

#include "git/git.h"

#define RUN_REF "refs/benchdb/runs"

/* What hosts of repositories take in one file. */
enum { RUN_FILE_LIMIT = 100 * 1000 * 1000 };

struct run_file {
    char *blob;
    size_t size;
};

/* A remote's ref, as last fetched. Start from {.remote}; release with run_ref_free. */
struct run_ref {
    const char *remote;
    char *tip; /* NULL if it has no such ref */
    struct name_set uuids;
    ARRAY(struct run_file) files; /* numbered as the uuids are */
};

bool run_ref_fetch(struct run_ref *ref, struct error *err);
void run_ref_free(struct run_ref *ref);
/* Whether it can name a file on the ref. */
bool is_plain_uuid(const char *text);

/* Calls `take` with each of these files' bytes, until that fails. */
typedef bool run_file_taker(void *context, const char *uuid, const char *bytes, size_t size, struct error *err);
bool run_ref_read(const struct run_ref *ref, const size_t *numbers, size_t count, run_file_taker *take, void *context,
                  struct error *err);

/* Files on their way to the ref. Start from {0}; release with run_parcel_free. */
struct run_parcel {
    FILE *stream;
    struct strings uuids;
};

bool run_parcel_add(struct run_parcel *parcel, const char *uuid, const struct buffer *file, struct error *err);
/* Adds a commit with those that the ref lacks, again and again while other writers come first. */
bool run_ref_push(struct run_ref *ref, struct run_parcel *parcel, struct error *err);
void run_parcel_free(struct run_parcel *parcel);

#endif

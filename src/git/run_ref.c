#include "git/run_ref.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/clock.h"

enum { UUID_LENGTH = 36, BYTES_AT_ONCE = 32 << 20, PATIENCE_SECONDS = 600, TRIES_WHILE_UNMOVED = 4 };

bool is_plain_uuid(const char *text)
{
    return strspn(text, "0123456789abcdef-") == UUID_LENGTH && !text[UUID_LENGTH];
}

static void forget_files(struct run_ref *ref)
{
    for (size_t i = 0; i < ref->files.count; i++)
        free(ref->files.items[i].blob);
    ref->files.count = 0;
    name_set_free(&ref->uuids);
    ref->uuids = (struct name_set){0};
}

/* An entry is "MODE blob HASH SIZE\tXX/UUID.db". Anything else, such as a README, is not ours. */
static bool list_files(struct run_ref *ref, struct error *err)
{
    struct strings entries = {0};
    bool ok = git_entries(NULL, (const char *[]){"ls-tree", "-r", "-z", "--long", "--full-tree", ref->tip, NULL},
                          &entries, err);
    for (size_t i = 0; i < entries.count; i++) {
        char blob[65], size[21], uuid[UUID_LENGTH + 1];
        int end = 0;
        int fields = sscanf(entries.items[i], "100644 blob %64s %20[0-9] %*2[0-9a-f-]/%36[0-9a-f-].db%n", blob, size,
                            uuid, &end);
        if (fields == 3 && end && !entries.items[i][end] && name_set_add(&ref->uuids, uuid) == ref->files.count)
            *PUSH(ref->files) = (struct run_file){xstrdup(blob), strtoull(size, NULL, 10)};
    }
    strings_free(&entries);
    return ok;
}

static bool git_succeeds(const char *const *arguments, struct error *err)
{
    char *output = git_output(NULL, arguments, err);
    free(output);
    return output;
}

/* A copy for each remote keeps the objects from being collected, and tells the next fetch what is here. */
static char *local_copy(const struct run_ref *ref)
{
    return xasprintf("refs/benchdb/fetched/%016llx", (unsigned long long)XXH3_64bits(ref->remote, strlen(ref->remote)));
}

static bool read_remote_tip(const char *remote, char **tip, struct error *err)
{
    char *listing = git_output(NULL, (const char *[]){"ls-remote", "--", remote, RUN_REF, NULL}, err);
    struct strings lines = {0};
    strings_split(&lines, listing ? listing : "", '\n');
    for (size_t i = 0; i < lines.count; i++) {
        size_t length = strcspn(lines.items[i], "\t");
        if (!*tip && strcmp(lines.items[i] + length, "\t" RUN_REF) == 0)
            *tip = xstrndup(lines.items[i], length);
    }
    strings_free(&lines);
    free(listing);
    return listing;
}

static bool update_local_copy(const struct run_ref *ref, char **tip, struct error *err)
{
    struct error absent;
    char *copy = local_copy(ref), *have = git_resolve_commit(NULL, copy, &absent);
    bool ok = same_text(have, *tip);
    if (!ok) {
        char *refspec = xasprintf("+" RUN_REF ":%s", copy);
        const char *const fetch[] = {"fetch",
                                     "--quiet",
                                     "--no-tags",
                                     "--no-prune",
                                     "--no-filter",
                                     "--no-write-fetch-head",
                                     "--no-auto-gc",
                                     "--refmap=",
                                     "--no-recurse-submodules",
                                     "--",
                                     ref->remote,
                                     refspec,
                                     NULL};
        free(*tip);
        *tip = git_succeeds(fetch, err) ? git_resolve_commit(NULL, copy, err) : NULL;
        ok = *tip;
        free(refspec);
    }
    free(have);
    free(copy);
    return ok;
}

bool run_ref_fetch(struct run_ref *ref, struct error *err)
{
    char *tip = NULL;
    bool ok = read_remote_tip(ref->remote, &tip, err) && (!tip || update_local_copy(ref, &tip, err));
    if (ok && !same_text(tip, ref->tip)) {
        forget_files(ref);
        replace_text(&ref->tip, tip);
        ok = !tip || list_files(ref, err);
    }
    free(tip);
    return ok;
}

void run_ref_free(struct run_ref *ref)
{
    forget_files(ref);
    free(ref->files.items);
    free(ref->tip);
}

static FILE *temporary_file(struct error *err)
{
    FILE *file = tmpfile();
    if (!file)
        error_set(err, EXIT_SYSTEM, "cannot make a temporary file: %s", strerror(errno));
    return file;
}

bool run_ref_read(const struct run_ref *ref, const size_t *numbers, size_t count, run_file_taker *take, void *context,
                  struct error *err)
{
    struct buffer output = {0};
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        FILE *names = temporary_file(err);
        for (size_t bytes = 0; names && end < count && bytes < BYTES_AT_ONCE; end++) {
            fprintf(names, "%s\n", ref->files.items[numbers[end]].blob);
            bytes += ref->files.items[numbers[end]].size;
        }
        ok = names && git_filter((const char *[]){"cat-file", "--batch=", "--buffer", NULL}, names, &output, err);
        if (names)
            fclose(names);
        /* Each file stands between two line breaks. */
        for (size_t i = first, at = 0; ok && i < end; i++) {
            size_t size = ref->files.items[numbers[i]].size;
            ok = (at + size + 2 <= output.length || error_system(err, "git gave less than " RUN_REF " lists")) &&
                 take(context, ref->uuids.names.items[numbers[i]], output.data + at + 1, size, err);
            at += size + 2;
        }
    }
    buffer_free(&output);
    return ok;
}

bool run_parcel_add(struct run_parcel *parcel, const char *uuid, const struct buffer *file, struct error *err)
{
    if (!parcel->stream && !(parcel->stream = temporary_file(err)))
        return false;
    strings_add(&parcel->uuids, uuid);
    fprintf(parcel->stream, "blob\nmark :1\ndata %zu\n", file->length);
    fwrite(file->data, 1, file->length, parcel->stream);
    fputs("\nget-mark :1\n", parcel->stream);
    return true;
}

void run_parcel_free(struct run_parcel *parcel)
{
    if (parcel->stream)
        fclose(parcel->stream);
    strings_free(&parcel->uuids);
}

/* Appends the hashes that the stream asks for. */
static bool fast_import(FILE *stream, struct strings *hashes, struct error *err)
{
    struct buffer output = {0};
    bool ok = git_filter((const char *[]){"fast-import", "--quiet", "--date-format=now", NULL}, stream, &output, err);
    strings_split(hashes, buffer_text(&output), '\n');
    buffer_free(&output);
    return ok;
}

/* Leaves `commit` empty if the ref has them all. */
static bool make_commit(const struct run_ref *ref, const struct strings *uuids, const struct strings *blobs,
                        struct strings *commit, struct error *err)
{
    FILE *stream = temporary_file(err);
    if (!stream)
        return false;
    fputs("commit refs/benchdb/unsent\nmark :1\ncommitter benchdb <benchdb@localhost> now\ndata 9\nAdd runs\n", stream);
    if (ref->tip)
        fprintf(stream, "from %s\n", ref->tip);
    bool has_news = false;
    for (size_t i = 0; i < uuids->count && i < blobs->count; i++) {
        if (name_set_find(&ref->uuids, uuids->items[i]) == NAME_ABSENT) {
            fprintf(stream, "M 100644 %s %.2s/%s.db\n", blobs->items[i], uuids->items[i], uuids->items[i]);
            has_news = true;
        }
    }
    fputs("\nget-mark :1\nreset refs/benchdb/unsent\n", stream); /* so that ref is never written */
    bool ok = !has_news || fast_import(stream, commit, err);
    fclose(stream);
    return ok;
}

static bool push_commit(const struct run_ref *ref, const char *commit, struct error *err)
{
    char *refspec = xasprintf("%s:" RUN_REF, commit), *copy = local_copy(ref);
    bool ok = git_succeeds((const char *[]){"push", "--quiet", "--no-verify", "--no-follow-tags", "--no-signed",
                                            "--recurse-submodules=no", "--", ref->remote, refspec, NULL},
                           err);
    struct error harmless;
    if (ok)
        git_succeeds((const char *[]){"update-ref", copy, commit, NULL}, &harmless);
    free(copy);
    free(refspec);
    return ok;
}

bool run_ref_push(struct run_ref *ref, struct run_parcel *parcel, struct error *err)
{
    struct strings blobs = {0};
    bool ok = !parcel->stream || fast_import(parcel->stream, &blobs, err), is_done = false;
    double deadline = steady_seconds() + PATIENCE_SECONDS;
    for (int tries = 1, unmoved = 0; ok && !is_done; tries++) {
        double started = steady_seconds();
        struct strings commit = {0};
        ok = make_commit(ref, &parcel->uuids, &blobs, &commit, err);
        is_done = ok && (!commit.count || push_commit(ref, commit.items[0], err));
        strings_free(&commit);
        if (!ok || is_done)
            break;
        /* At random, and for longer in a crowd, so that the writers do not keep colliding. */
        double pause = fmin(5, (0.05 + steady_seconds() - started) * tries);
        usleep(arc4random_uniform((uint32_t)(1e6 * pause)));
        char *before = xstrdup(ref->tip);
        ok = run_ref_fetch(ref, err);
        unmoved = same_text(before, ref->tip) ? unmoved + 1 : 0;
        ok = ok && unmoved < TRIES_WHILE_UNMOVED && steady_seconds() < deadline;
        free(before);
    }
    strings_free(&blobs);
    return ok;
}

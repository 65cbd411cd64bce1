#include "experiment/sharing.h"

#include "git/run_ref.h"
#include "output/notice.h"
#include "store/run_files.h"

static bool pack_run(struct store *packer, const struct run_identity *run, struct run_parcel *parcel,
                     struct shared_counts *counts, struct error *err)
{
    struct buffer file = {0};
    bool ok = packer_pack(packer, run->id, &file, err);
    const char *fault = !is_plain_uuid(run->uuid)      ? "its uuid is malformed"
                        : file.length > RUN_FILE_LIMIT ? "it is over the limit of 100 MB"
                                                       : NULL;
    if (ok && fault) {
        notice("run %lld is left out: %s", (long long)run->id, fault);
        counts->refused++;
    } else if (ok && file.length) {
        ok = run_parcel_add(parcel, run->uuid, &file, err);
    }
    buffer_free(&file);
    return ok;
}

bool push_runs(struct store *store, const char *remote, const struct run_ids *only, struct shared_counts *counts,
               struct error *err)
{
    struct run_ref ref = {.remote = remote};
    struct run_identities runs = {0};
    struct run_parcel parcel = {0};
    struct store *packer = NULL;
    bool ok = run_ref_fetch(&ref, err) && store_runs_not_in(store, &ref.uuids, &runs, err) &&
              (!runs.count || (packer = packer_open(store, err)));
    counts->known = ref.uuids.names.count;
    for (size_t i = 0; ok && i < runs.count; i++)
        if (!only->count || run_ids_have(only, runs.items[i].id))
            ok = pack_run(packer, &runs.items[i], &parcel, counts, err);
    store_close(packer);
    ok = ok && run_ref_push(&ref, &parcel, err) &&
         (!store_is_writable(store) || store_mark_shared(store, &parcel.uuids, err));
    counts->moved = parcel.uuids.count;
    run_parcel_free(&parcel);
    name_set_free(&runs.uuids);
    free(runs.items);
    run_ref_free(&ref);
    return ok;
}

struct pulling {
    struct store *unpacker;
    struct shared_counts *counts;
};

static void refuse_file(struct shared_counts *counts, const char *uuid, const char *why)
{
    notice("%.2s/%s.db is left out: %s", uuid, uuid, why);
    counts->refused++;
}

static bool take_file(void *context, const char *uuid, const char *bytes, size_t size, struct error *err)
{
    struct pulling *pulling = context;
    if (unpacker_add(pulling->unpacker, uuid, bytes, size, err))
        return true;
    if (err->status == EXIT_BAD_INPUT)
        refuse_file(pulling->counts, uuid, err->message);
    return err->status == EXIT_BAD_INPUT;
}

bool pull_runs(struct store *store, const char *remote, struct shared_counts *counts, struct error *err)
{
    struct run_ref ref = {.remote = remote};
    struct name_set known = {0};
    ARRAY(size_t) wanted = {0};
    bool ok = run_ref_fetch(&ref, err) && store_known_uuids(store, &known, err);
    for (size_t i = 0; ok && i < ref.files.count; i++) {
        const char *uuid = ref.uuids.names.items[i];
        if (name_set_find(&known, uuid) != NAME_ABSENT)
            counts->known++;
        else if (ref.files.items[i].size > RUN_FILE_LIMIT)
            refuse_file(counts, uuid, "it is over the limit of 100 MB");
        else
            *PUSH(wanted) = i;
    }
    struct pulling pulling = {NULL, counts};
    struct merge_counts merged = {0};
    if (ok && wanted.count)
        ok = (pulling.unpacker = unpacker_open(err)) &&
             run_ref_read(&ref, wanted.items, wanted.count, take_file, &pulling, err) &&
             unpacker_deliver(pulling.unpacker, store, &merged, err);
    counts->moved = (size_t)merged.added;
    counts->known += (size_t)merged.known;
    store_close(pulling.unpacker);
    free(wanted.items);
    name_set_free(&known);
    run_ref_free(&ref);
    return ok;
}

#include "formats/folder.h"

#include <errno.h>
#include <fts.h>

#include "formats/format.h"

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool list_files(const char *path, struct strings *files, struct error *err)
{
    char *roots[] = {xstrdup(path), NULL};
    FTS *tree = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
    bool ok = tree || error_input(err, "%s", strerror(errno));
    for (FTSENT *entry; ok && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
            ok = error_input(err, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_F)
            strings_add(files, entry->fts_path);
    }
    if (tree)
        fts_close(tree);
    free(roots[0]);
    return ok;
}

bool read_folder(struct import *import, const char *path, struct error *err)
{
    struct strings files = {0};
    uint64_t earlier_results = import->result_count;
    size_t earlier_notes = import->notes.count;
    bool ok = list_files(path, &files, err);
    for (size_t i = 0; ok && result_formats[i] && import->result_count == earlier_results; i++) {
        const struct result_format *format = result_formats[i];
        if (!format->read_files || (import->options->format && strcmp(import->options->format, format->name) != 0))
            continue;
        begin_format(import, format);
        ok = format->read_files(import, path, &files, err);
    }
    strings_free(&files);
    if (ok && import->result_count == earlier_results && import->notes.count > earlier_notes)
        return error_input(err, "it has no results; %s", import->notes.items[earlier_notes]);
    return ok && (import->result_count > earlier_results ||
                  error_input(err, "this folder is not Criterion's, which has new/sample.json, nor asv's, which has "
                                   "results beside a machine.json; name the files in it instead"));
}

struct json_object *read_json_file(struct import *import, const char *path, struct error *err)
{
    struct input input;
    struct json_object *document = NULL;
    if (!input_open(&input, path, err) || document_read(&input, &document, err) != DOCUMENT_READ ||
        !import_hash_input(import, &input, err)) {
        error_add_context(err, "%s", path);
        json_object_put(document);
        document = NULL;
    }
    input_close(&input);
    return document;
}

char *path_beside(const char *file, const char *name)
{
    const char *slash = strrchr(file, '/');
    return xasprintf("%.*s%s", slash ? (int)(slash + 1 - file) : 0, file, name);
}

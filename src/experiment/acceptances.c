#include "experiment/acceptances.h"

#include <math.h>

#include "git/git.h"
#include "git/lineage.h"
#include "plan/suite.h"
#include "verdict/explanation.h"

/* The suite file as some commits have it. */
struct versions {
    const char *path;
    struct name_set commits;
    ARRAY(struct suite_version *) read; /* numbered as the commits are */
};

struct suite_version {
    char *commit; /* NULL if git does not know it */
    struct suite_file file;
    bool is_known; /* it was read, or the commit has no such file */
};

static const struct suite_version *version_at(struct versions *versions, const char *commit)
{
    size_t number = name_set_add(&versions->commits, commit ? commit : "");
    if (number < versions->read.count)
        return versions->read.items[number];
    struct suite_version *version = *PUSH(versions->read) = xcalloc(1, sizeof *version);
    struct error unused;
    const char *name = basename(versions->path);
    char *folder = xasprintf("%.*s.", (int)(name - versions->path), versions->path);
    version->commit = commit ? git_resolve_commit(folder, commit, &unused) : NULL;
    if (version->commit) {
        char *object = xasprintf("%s:./%s", version->commit, name);
        struct strings pieces = {0};
        bool exists = git_entries(folder, (const char *[]){"cat-file", "blob", object, NULL}, &pieces, &unused);
        version->is_known = !exists || (pieces.count == 1 && suite_file_parse(&version->file, name, *pieces.items,
                                                                              strlen(*pieces.items), &unused));
        strings_free(&pieces);
        free(object);
    }
    free(folder);
    return version;
}

static void versions_free(struct versions *versions)
{
    for (size_t i = 0; i < versions->read.count; i++) {
        suite_file_free(&versions->read.items[i]->file);
        free(versions->read.items[i]->commit);
        free(versions->read.items[i]);
    }
    free(versions->read.items);
    name_set_free(&versions->commits);
}

static bool lacks(const struct suite_version *version, const struct acceptance *line)
{
    for (size_t i = 0; i < version->file.acceptances.count; i++) {
        const struct acceptance *own = &version->file.acceptances.items[i];
        if (same_text(own->benchmark, line->benchmark) && same_text(own->reason, line->reason))
            return false;
    }
    return version->is_known;
}

static bool fits(const struct acceptance *line, const char *benchmark, double ratio)
{
    return glob_selects(line->benchmark, benchmark) && fabs(ratio - 1) <= line->up_to * (1 + 1e-9);
}

#define ACCEPTED "%s of %s is %s, and up to %g%% is accepted: %s"

static bool accept_result(const struct suite_file *file, struct versions *versions, const struct result *result,
                          struct comparison *comparison)
{
    const char *name = result->match->benchmark[CANDIDATE]->name;
    double ratio = result->judgement.ratio.estimate;
    for (size_t i = 0; i < file->acceptances.count; i++) {
        const struct acceptance *line = &file->acceptances.items[i];
        if (fits(line, name, ratio) && lacks(version_at(versions, first_run(comparison, BASE)->git_commit), line)) {
            caveats_add(&comparison->caveats, CAVEAT_ACCEPTED, name, result->metric.name, ACCEPTED, result->metric.name,
                        name, change_text(ratio).text, line->up_to * 100, line->reason);
            return true;
        }
    }
    return false;
}

void accept_results(const char *suite_path, struct comparison *comparison)
{
    if (!comparison->tally[VERDICT_WORSE])
        return;
    const struct run *candidate = first_run(comparison, CANDIDATE);
    struct versions versions = {.path = suite_path};
    struct suite_file edited = {0};
    struct error unused;
    const struct suite_file *file = candidate->git_dirty == GIT_DIRTY && suite_file_read(&edited, suite_path, &unused)
                                        ? &edited
                                        : &version_at(&versions, candidate->git_commit)->file;
    size_t accepted = 0;
    for (size_t i = 0; i < comparison->deciding.count; i++) {
        const struct result *result = comparison->deciding.items[i];
        accepted += result->judgement.verdict == VERDICT_WORSE && accept_result(file, &versions, result, comparison);
    }
    struct comparison rest = *comparison;
    rest.tally[VERDICT_WORSE] -= accepted;
    free(comparison->gate_reason);
    comparison->gate_reason = gate_reason(&rest);
    suite_file_free(&edited);
    versions_free(&versions);
}

/* Series by series, the latest first. */
static int by_series_and_age(const void *left, const void *right)
{
    const struct change_point *a = *(struct change_point *const *)left, *b = *(struct change_point *const *)right;
    if (a->series != b->series)
        return a->series < b->series ? -1 : 1;
    return (a->run->in_history.order < b->run->in_history.order) -
           (a->run->in_history.order > b->run->in_history.order);
}

static bool takes(struct versions *versions, const struct acceptance *line, const struct change_point *point)
{
    if (!point->previous_run || !change_point_is_worse(point) ||
        !fits(line, point->series->benchmark, change_ratio(point->change)) ||
        !lacks(version_at(versions, point->previous_run->git_commit), line))
        return false;
    const char *slow = version_at(versions, point->run->git_commit)->commit;
    return slow && is_ancestor(slow, version_at(versions, "HEAD")->commit);
}

void accept_change_points(const char *suite_path, struct annotated_history *annotated, struct strings *messages)
{
    struct versions versions = {.path = suite_path};
    const struct suite_file *file = &version_at(&versions, "HEAD")->file;
    size_t count = annotated->change_points.count, kept = 0;
    struct change_point *all = annotated->change_points.items, **points = xcalloc(count + 1, sizeof *points);
    bool *is_accepted = xcalloc(count + 1, sizeof *is_accepted);
    for (size_t i = 0; i < count; i++)
        points[i] = &all[i];
    qsort(points, count, sizeof *points, by_series_and_age);
    for (size_t l = 0; l < file->acceptances.count; l++) {
        const struct acceptance *line = &file->acceptances.items[l];
        const struct history_series *spent_on = NULL;
        for (size_t i = 0; i < count; i++) {
            const struct change_point *point = points[i];
            if (point->series == spent_on || is_accepted[point - all] || !takes(&versions, line, point))
                continue;
            spent_on = point->series;
            is_accepted[point - all] = true;
            char *message =
                xasprintf("accepted: at run %lld " ACCEPTED, (long long)point->run->id, point->series->metric.name,
                          point->series->benchmark, change_point_size(point).text, line->up_to * 100, line->reason);
            strings_add(messages, message);
            free(message);
        }
    }
    for (size_t i = 0; i < count; i++)
        if (!is_accepted[i])
            all[kept++] = all[i];
    annotated->change_points.count = kept;
    free(is_accepted);
    free(points);
    versions_free(&versions);
}

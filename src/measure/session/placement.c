/* Draws anew what favours one side by accident, so that it becomes noise, which the rounds allow for. */
#include <sys/param.h>

#include "base/path.h"
#include "measure/session/state.h"

#define PADDING_VARIABLE "BENCHDB_PADDING="
/* The stack starts below the environment, and what counts is its place within a page. */
#define PADDING_PERIOD 4096
#define PATH_PADDING_RANGE 64

/* A simulator's counts do not depend on where things lie, and are to repeat exactly. */
static bool needs_fair_placement(const struct session *session)
{
    return session->side_count > 1 && !session->collector.type->simulator;
}

/* The same benchmark on every side. */
static struct subject *rivals_of(const struct session *session, const struct subject *subject)
{
    size_t index = subject - session->subjects.items;
    return &session->subjects.items[index - index % session->side_count];
}

static char *place_of(const struct subject *subject, size_t file)
{
    return path_from(subject->workload.side->folder, subject->benchmark->fingerprint.items[file].path);
}

/* By the file and not by its hash: equal bytes in two files are not equally fast. */
static bool uses_file(const struct subject *subject, const char *file)
{
    bool found = false;
    for (size_t i = 0; !found && i < subject->benchmark->fingerprint.count; i++) {
        char *place = place_of(subject, i);
        found = is_same_file(place, file);
        free(place);
    }
    return found;
}

static void find_own_files(struct subject *rivals, size_t count)
{
    for (const struct subject *subject = rivals; subject < rivals + count; subject++) {
        for (size_t i = 0; i < subject->benchmark->fingerprint.count; i++) {
            char *place = place_of(subject, i);
            bool is_shared = true;
            for (size_t side = 0; is_shared && side < count; side++)
                is_shared = uses_file(&rivals[side], place);
            if (!is_shared)
                cached_files_add(&rivals->own_files, place);
            free(place);
        }
    }
}

void prepare_placement(struct session *session)
{
    for (size_t i = session->set_up_first; needs_fair_placement(session) && i < session->set_up_end;
         i += session->side_count) {
        cached_files_free(&session->subjects.items[i].own_files);
        find_own_files(&session->subjects.items[i], session->side_count);
    }
}

bool has_pages_to_redraw(const struct session *session, const struct subject *subject)
{
    return rivals_of(session, subject)->own_files.list.count;
}

/* Every side's files, before every execution. Whatever runs just after this work is slowed by it, so doing it once a
 * round would add noise, and doing only the next side's files would count against the side that has more. */
void redraw_pages(const struct session *session, const struct subject *subject)
{
    const char *stuck = cached_files_redraw(&rivals_of(session, subject)->own_files);
    for (size_t side = 0; stuck && side < session->side_count; side++)
        run_add_caveat(session->side_states[side].recorder.run, CAVEAT_FIXED_PLACEMENT, NULL, NULL,
                       "%s is on tmpfs and cannot be given new pages, which can favour a side by a few percent; put it "
                       "on a disk (for revisions, set TMPDIR)",
                       stuck);
}

/* The same file by a longer name. What goes in front leaves the folders that a program finds from its own name alone.
 */
static char *lengthened(const char *path, size_t length)
{
    struct buffer longer = {0};
    size_t extra = length - strlen(path);
    for (size_t i = 0; i < extra / 2; i++)
        buffer_add_text(&longer, *path == '/' ? "/." : "./");
    buffer_printf(&longer, "%s%s", extra % 2 ? "/" : "", path);
    return buffer_take(&longer);
}

/* 0 if the sides' paths are equally long as they are. */
static size_t path_length_for(const struct session *session, const struct subject *rivals, uint32_t draw)
{
    size_t shortest = SIZE_MAX, longest = 0;
    for (size_t side = 0; side < session->side_count; side++) {
        shortest = MIN(shortest, strlen(rivals[side].workload.path));
        longest = MAX(longest, strlen(rivals[side].workload.path));
    }
    return shortest && shortest < longest ? longest + 2 + draw % PATH_PADDING_RANGE : 0;
}

static size_t size_on_stack(char *const *texts)
{
    size_t size = 0;
    for (; texts && *texts; texts++)
        size += sizeof *texts + strlen(*texts) + 1;
    return size;
}

void add_placed_job(struct session *session, const struct step *step, struct job job)
{
    if (!needs_fair_placement(session)) {
        batch_add(&session->batch, &job);
        return;
    }
    if (session->padded_round != step->repetition) {
        session->padded_round = step->repetition;
        session->padding_draw = arc4random();
    }
    size_t length = path_length_for(session, rivals_of(session, step->subject), session->padding_draw / PADDING_PERIOD);
    char *path = length ? lengthened(job.path, length) : xstrdup(job.path);
    struct strings argv = {0}, variables = {0};
    for (char *const *word = job.argv; *word; word++)
        strings_add(&argv, word == job.argv && same_text(*word, job.path) ? path : *word);
    for (char *const *variable = job.variables; variable && *variable; variable++)
        strings_add(&variables, *variable);
    size_t taken = strlen(path) + size_on_stack(argv.items) + size_on_stack(variables.items);
    char *padding = xasprintf(PADDING_VARIABLE "%*s", (int)((session->padding_draw - taken) % PADDING_PERIOD), "");
    strings_add(&variables, padding);

    job.path = path;
    job.argv = argv.items;
    job.variables = variables.items;
    batch_add(&session->batch, &job);
    free(padding);
    free(path);
    strings_free(&argv);
    strings_free(&variables);
}

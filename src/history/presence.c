#include "history/presence.h"

#include <sys/param.h>

#include "base/buffer.h"
#include "history/changes.h"
#include "history/lines.h"

/* What has been overdue for more commits than this is retired. */
#define OVERDUE_COMMITS 5
#define DAY 86400.0

/* The commits that were measured on a branch, or by one machine on it: the last run of each. */
typedef ARRAY(const struct run *) track;

struct position {
    size_t track, commit; /* both from 1; 0 for a run that is on none */
};

struct tracks {
    struct name_set keys;
    ARRAY(track) all;
    struct position *on_branch, *on_machine; /* by the order of the runs */
};

static struct position enter(struct tracks *tracks, const char *key, const struct run *run)
{
    size_t number = name_set_add(&tracks->keys, key);
    if (number == tracks->all.count)
        *PUSH(tracks->all) = (track){0};
    track *commits = &tracks->all.items[number];
    const struct run *last = commits->count ? commits->items[commits->count - 1] : NULL;
    if (last && run->git_commit && same_text(last->git_commit, run->git_commit))
        commits->count--;
    *PUSH(*commits) = run;
    return (struct position){number + 1, commits->count};
}

static void lay_tracks(const struct history *history, struct tracks *tracks)
{
    struct buffer key = {0};
    for (size_t i = 0; i < history->runs.count; i++) {
        const struct run *run = history->runs.items[i];
        if (!run->in_history.is_selected || !run->is_mainline)
            continue;
        const char *branch = history_branch_of(history, run);
        buffer_set_length(&key, 0);
        buffer_add_text(&key, branch ? branch : "");
        tracks->on_branch[i] = enter(tracks, buffer_text(&key), run);
        /* With no commit to tie them together, a run of one command says nothing about another. */
        buffer_printf(&key, "\n%lld\n%s", (long long)run->machine_id,
                      !run->git_commit && run->command ? run->command : "");
        tracks->on_machine[i] = enter(tracks, key.data, run);
    }
    buffer_free(&key);
}

static const track *track_at(const struct tracks *tracks, struct position position)
{
    return &tracks->all.items[position.track - 1];
}

/* How regularly something has turned up on a track. */
struct attendance {
    size_t first, last, commits, longest_gap;
};

static void attend(struct attendance *attendance, size_t commit)
{
    if (commit == attendance->last)
        return;
    if (attendance->commits++)
        attendance->longest_gap = MAX(attendance->longest_gap, commit - attendance->last - 1);
    else
        attendance->first = commit;
    attendance->last = commit;
}

/* The commits missed since it was due. What is measured only now and then is due after twice its longest gap. */
static size_t overdue(const struct attendance *attendance, const track *commits)
{
    bool is_regular = 10 * attendance->commits >= 9 * (attendance->last - attendance->first + 1);
    size_t due = attendance->last + (is_regular ? 0 : 2 * attendance->longest_gap);
    return commits->count - MIN(due, commits->count);
}

/* Runs without commits may come in any order, so for them a day must have passed as well. */
static bool is_left_behind(const struct attendance *attendance, const track *branch, const struct run *last)
{
    return overdue(attendance, branch) > OVERDUE_COMMITS &&
           (last->git_commit || branch->items[branch->count - 1]->time - last->time > DAY);
}

static struct attendance attendance_of(const struct history_series *series, const struct position *positions)
{
    struct attendance attendance = {0};
    size_t own_track = positions[history_newest_run(series)->in_history.order].track;
    for (size_t i = 0; i < series->points.count; i++) {
        struct position position = positions[series->points.items[i].run->in_history.order];
        if (position.track == own_track)
            attend(&attendance, position.commit);
    }
    return attendance;
}

static struct series_presence presence_of_series(const struct tracks *tracks, const struct history_series *series)
{
    const struct run *last = history_newest_run(series);
    const track *branch = track_at(tracks, tracks->on_branch[last->in_history.order]);
    const track *machine = track_at(tracks, tracks->on_machine[last->in_history.order]);
    struct attendance on_branch = attendance_of(series, tracks->on_branch);
    struct attendance on_machine = attendance_of(series, tracks->on_machine);
    size_t missed = overdue(&on_machine, machine);
    bool is_retired = missed > OVERDUE_COMMITS || is_left_behind(&on_branch, branch, last);
    bool has_vanished = missed && !is_retired && series->points.count >= CHANGES_MIN_RUNS;
    return (struct series_presence){has_vanished ? machine->items[machine->count - missed] : NULL, is_retired};
}

static void place_runs(const struct history *history, const struct tracks *tracks, struct run_place *places)
{
    struct attendance *machines = xcalloc(tracks->all.count + 1, sizeof *machines);
    for (size_t i = 0; i < history->runs.count; i++)
        attend(&machines[tracks->on_machine[i].track], tracks->on_branch[i].commit);
    for (size_t i = 0; i < history->runs.count; i++) {
        struct position on_branch = tracks->on_branch[i], on_machine = tracks->on_machine[i];
        if (!on_branch.track)
            continue;
        const track *branch = track_at(tracks, on_branch), *machine = track_at(tracks, on_machine);
        places[i] =
            (struct run_place){on_branch.commit, on_branch.commit == branch->count, on_machine.commit == machine->count,
                               is_left_behind(&machines[on_machine.track], branch, machine->items[machine->count - 1])};
    }
    free(machines);
}

struct presence presence_of(const struct history *history)
{
    struct presence presence = {xcalloc(history->runs.count, sizeof *presence.runs),
                                xcalloc(history->series.count, sizeof *presence.series)};
    struct tracks tracks = {.on_branch = xcalloc(history->runs.count, sizeof *tracks.on_branch),
                            .on_machine = xcalloc(history->runs.count, sizeof *tracks.on_machine)};
    lay_tracks(history, &tracks);
    place_runs(history, &tracks, presence.runs);
    for (size_t i = 0; i < history->series.count; i++) {
        if (!history->series.items[i].is_aside)
            presence.series[i] = presence_of_series(&tracks, &history->series.items[i]);
    }
    for (size_t i = 0; i < tracks.all.count; i++)
        free(tracks.all.items[i].items);
    free(tracks.all.items);
    free(tracks.on_branch);
    free(tracks.on_machine);
    name_set_free(&tracks.keys);
    return presence;
}

void presence_free(struct presence *presence)
{
    free(presence->runs);
    free(presence->series);
}

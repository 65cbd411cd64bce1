#include "output/report_profiles.h"

#include <math.h>

#include "model/function_changes.h"
#include "model/profile.h"
#include "store/profiles.h"

/* These keep the profiles' share of a report to a few megabytes. */
enum { MOST_COMPARED = 30, MOST_CHANGES = 200 };
#define SMALLEST_FRAME 0.0005 /* of the whole; a smaller one stays inside its caller */
#define STEPS 1e6             /* in the whole */

struct reported_profiles {
    ARRAY(const struct profile *) list;
};

static int64_t number_of(struct reported_profiles *profiles, const struct profile *profile)
{
    *PUSH(profiles->list) = profile;
    return (int64_t)profiles->list.count - 1;
}

static void write_name(struct json *json, const char *name, const char *object, bool is_in_program)
{
    char *title = function_title(name, object, is_in_program);
    json_text(json, "name", name);
    json_text(json, "object", object);
    json_text(json, "title", same_text(title, name) ? NULL : title);
    free(title);
}

/* A frame is [its caller's place or -1, its function's place, its own cost, its total]. */
static void write_profile(struct json *json, const struct profile *profile)
{
    const struct profile_frame *frames = profile->frames.items;
    double *totals = xcalloc(profile->frames.count + 1, sizeof *totals), whole = profile_whole(profile);
    for (size_t i = profile->frames.count; i-- > 0;) {
        totals[i] += frames[i].self;
        if (frames[i].caller != NO_CALLER)
            totals[frames[i].caller] += totals[i];
    }
    /* Each is a place plus one. */
    int64_t *frame_places = xcalloc(profile->frames.count + 1, sizeof *frame_places), written = 0;
    int64_t *function_places = xcalloc(profile->functions.count + 1, sizeof *function_places);
    ARRAY(const struct profile_function *) functions = {0};
    json_begin_object(json, NULL);
    json_text(json, "unit", profile->unit);
    json_text(json, "program", profile->program);
    json_number(json, "whole", whole);
    json_number(json, "steps", STEPS);
    json_begin_array(json, "frames");
    for (size_t i = 0; i < profile->frames.count; i++) {
        if (totals[i] <= SMALLEST_FRAME * whole)
            continue;
        frame_places[i] = ++written;
        if (!function_places[frames[i].function]) {
            *PUSH(functions) = &profile->functions.items[frames[i].function];
            function_places[frames[i].function] = (int64_t)functions.count;
        }
        json_begin_array(json, NULL);
        json_integer(json, NULL, frames[i].caller == NO_CALLER ? -1 : frame_places[frames[i].caller] - 1);
        json_integer(json, NULL, function_places[frames[i].function] - 1);
        json_number(json, NULL, round(STEPS * frames[i].self / whole));
        json_number(json, NULL, round(STEPS * totals[i] / whole));
        json_end_array(json);
    }
    json_end_array(json);
    json_begin_array(json, "functions");
    for (size_t i = 0; i < functions.count; i++) {
        const struct profile_function *function = functions.items[i];
        json_begin_object(json, NULL);
        write_name(json, function->name, function->object, same_text(function->object, profile->program));
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
    free(functions.items);
    free(function_places);
    free(frame_places);
    free(totals);
}

static void write_changes(struct json *json, int64_t comparison_id, const struct function_changes *changes,
                          struct reported_profiles *profiles)
{
    json_begin_object(json, NULL);
    json_integer(json, "comparison", comparison_id);
    json_text(json, "benchmark", changes->benchmark);
    json_text(json, "unit", changes->unit);
    json_begin_array(json, "sides");
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        json_integer(json, NULL, number_of(profiles, changes->profiles[side]));
    json_end_array(json);
    json_begin_array(json, "changes");
    for (size_t i = 0, written = 0; i < changes->list.count && written < MOST_CHANGES; i++) {
        const struct function_change *change = &changes->list.items[i];
        if (!function_is_named(change))
            continue;
        json_begin_object(json, NULL);
        write_name(json, change->function, change->object, change->is_in_program);
        json_number(json, "base", change->base);
        json_number(json, "candidate", change->candidate);
        json_number(json, "low", change->low);
        json_number(json, "high", change->high);
        json_text(json, "verdict", function_verdict_name(change->verdict));
        json_text(json, "movedWith", change->moved_with);
        json_end_object(json);
        written++;
    }
    json_end_array(json);
    json_end_object(json);
}

void write_report_profiles(struct json *json, const struct report *report)
{
    struct reported_profiles profiles = {0};
    json_begin_array(json, "functionChanges");
    for (size_t c = 0; c < report->comparisons->count; c++) {
        const struct comparison *comparison = &report->comparisons->items[c];
        for (size_t i = 0; i < comparison->matches.count && profiles.list.count / SIDE_COUNT < MOST_COMPARED; i++) {
            if (comparison->matches.items[i].functions)
                write_changes(json, comparison->id, comparison->matches.items[i].functions, &profiles);
        }
    }
    json_end_array(json);
    json_begin_array(json, "newestProfiles");
    for (size_t r = 0; r < report->profiled->list.count; r++) {
        const struct run *run = report->profiled->list.items[r];
        for (size_t i = 0; i < run->benchmarks.count; i++) {
            if (!run->benchmarks.items[i]->profile)
                continue;
            json_begin_object(json, NULL);
            json_integer(json, "run", run->id);
            json_text(json, "benchmark", run->benchmarks.items[i]->name);
            json_integer(json, "profile", number_of(&profiles, run->benchmarks.items[i]->profile));
            json_end_object(json);
        }
    }
    json_end_array(json);
    json_begin_array(json, "profiles");
    for (size_t i = 0; i < profiles.list.count; i++)
        write_profile(json, profiles.list.items[i]);
    json_end_array(json);
    free(profiles.list.items);
}

#include "verdict/function_rows.h"

#include <math.h>
#include <stdio.h>
#include <sys/param.h>

/* One factor for both sides: each side's own would bring the noise of its timing into every function's change. */
static double undisturbed_scale(const struct profile *const profiles[2])
{
    double settled = 0, seen = 0;
    for (int side = 0; side < 2; side++) {
        const struct profile *profile = profiles[side];
        for (size_t i = 0; i < profile->functions.count; i++) {
            const struct profile_function *function = &profile->functions.items[i];
            if (function_is_waiting(function) || !function->costs.count)
                continue;
            settled += function->self;
            seen += function_quanta(function) * profile->quantum / (double)function->costs.count;
        }
    }
    return settled > 0 && seen > 0 ? settled / seen : 1;
}

/* What each side's profile shows of a file of code. */
struct file_names {
    bool has_named[2], has_unnamed[2];
    bool is_shared; /* a library that both sides have */
};

struct function_index {
    const struct profile *const *profiles;
    struct name_set files[2], names[2];
    struct name_set repeated_names; /* that two files of one side have */
    struct name_set object_keys;
    ARRAY(struct file_names) objects; /* numbered as their keys are */
};

/* The programs are each other's match, and so are the files that one side lacks. */
static size_t object_of(struct function_index *index, int side, const struct profile_function *function)
{
    const char *file = function->object;
    const char *key = name_set_find(&index->files[!side], file) != NAME_ABSENT ? file
                      : same_text(file, index->profiles[side]->program)        ? "/program"
                                                                               : "/other";
    size_t number = name_set_add(&index->object_keys, key);
    if (number == index->objects.count)
        *PUSH(index->objects) =
            (struct file_names){.is_shared = key == file && !same_text(file, index->profiles[side]->program)};
    return number;
}

static struct function_index index_functions(const struct profile *const profiles[2])
{
    struct function_index index = {.profiles = profiles};
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < profiles[side]->functions.count; i++) {
            const struct profile_function *function = &profiles[side]->functions.items[i];
            name_set_add(&index.files[side], function->object);
            if (name_set_find(&index.names[side], function->name) != NAME_ABSENT)
                name_set_add(&index.repeated_names, function->name);
            name_set_add(&index.names[side], function->name);
        }
    }
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < profiles[side]->functions.count; i++) {
            const struct profile_function *function = &profiles[side]->functions.items[i];
            size_t number = object_of(&index, side, function);
            index.objects.items[number].has_named[side] |= *function->name != '[';
            index.objects.items[number].has_unnamed[side] |= same_text(function->name, FUNCTION_UNNAMED);
        }
    }
    return index;
}

static void function_index_free(struct function_index *index)
{
    for (int side = 0; side < 2; side++) {
        name_set_free(&index->files[side]);
        name_set_free(&index->names[side]);
    }
    name_set_free(&index->repeated_names);
    name_set_free(&index->object_keys);
    free(index->objects.items);
}

/* If the other side's program is stripped, it is unnamed on both. A library keeps the names that it exports. */
static const char *row_function(struct function_index *index, int side, const struct profile_function *function)
{
    size_t number = object_of(index, side, function);
    const struct file_names *file = &index->objects.items[number];
    bool is_hidden = !file->is_shared && file->has_unnamed[!side] && !file->has_named[!side] &&
                     name_set_find(&index->names[!side], function->name) == NAME_ABSENT;
    return is_hidden ? FUNCTION_UNNAMED : function->name;
}

static char *row_key(struct function_index *index, int side, const struct profile_function *function, const char *name)
{
    if (!same_text(name, FUNCTION_UNNAMED) && name_set_find(&index->repeated_names, name) == NAME_ABSENT)
        return xstrdup(name);
    return xasprintf("%s\n%zu", name, object_of(index, side, function));
}

static size_t waiting_count(const struct profile *profile)
{
    for (size_t i = 0; i < profile->functions.count; i++) {
        if (function_is_waiting(&profile->functions.items[i]))
            return profile->functions.items[i].costs.count;
    }
    return 0;
}

static struct part empty_part(const struct profile *const profiles[2], bool is_waiting, bool paired)
{
    struct part part = {.keeps_pace = !is_waiting};
    for (int side = 0; side < 2; side++)
        part.count[side] = is_waiting ? waiting_count(profiles[side]) : profiles[side]->executions;
    if (paired)
        part.count[0] = part.count[1] = MIN(part.count[0], part.count[1]);
    for (int side = 0; side < 2; side++)
        part.values[side] = xcalloc(part.count[side] + 1, sizeof(double));
    return part;
}

struct function_rows match_functions(const struct profile *const profiles[2], bool paired)
{
    size_t most = profiles[0]->functions.count + profiles[1]->functions.count + 1;
    struct function_rows rows = {.profiles = {profiles[0], profiles[1]},
                                 .names = xcalloc(most, sizeof *rows.names),
                                 .parts = xcalloc(most, sizeof *rows.parts)};
    struct name_set keys = {0};
    struct function_index index = index_functions(profiles);
    double scale = undisturbed_scale(profiles);
    for (int side = 0; side < 2; side++) {
        const struct profile *profile = profiles[side];
        rows.row_of[side] = xcalloc(most, sizeof(size_t));
        for (size_t i = 0; i < profile->functions.count; i++) {
            const struct profile_function *function = &profile->functions.items[i];
            const char *name = row_function(&index, side, function);
            char *key = row_key(&index, side, function, name);
            size_t row = rows.row_of[side][i] = name_set_add(&keys, key);
            free(key);
            double cost = function_quanta(function);
            if (row == rows.count || cost > rows.names[row].cost)
                rows.names[row] =
                    (struct row_name){name, function->object, same_text(function->object, profile->program), cost};
            if (row == rows.count)
                rows.parts[rows.count++] = empty_part(profiles, function_is_waiting(function), paired);
            struct part *part = &rows.parts[row];
            for (size_t execution = 0; execution < MIN(part->count[side], function->costs.count); execution++)
                part->values[side][execution] +=
                    (double)function->costs.items[execution] * profile->quantum * (part->keeps_pace ? scale : 1);
        }
    }
    name_set_free(&keys);
    function_index_free(&index);
    return rows;
}

void free_parts(struct part *parts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(parts[i].values[0]);
        free(parts[i].values[1]);
    }
    free(parts);
}

void function_rows_free(struct function_rows *rows)
{
    free_parts(rows->parts, rows->count);
    free(rows->names);
    free(rows->row_of[0]);
    free(rows->row_of[1]);
}

struct call_key {
    char text[48];
};

static struct call_key call_key(size_t caller, size_t callee)
{
    struct call_key key;
    snprintf(key.text, sizeof key.text, "%zu %zu", caller, callee);
    return key;
}

static size_t row_of_frame(const struct function_rows *rows, int side, size_t frame)
{
    return rows->row_of[side][rows->profiles[side]->frames.items[frame].function];
}

struct lone_calls find_lone_calls(const struct function_rows *rows, int side)
{
    const struct profile *profile = rows->profiles[side], *other = rows->profiles[!side];
    bool *other_has = xcalloc(rows->count + 1, sizeof *other_has);
    double *weights = xcalloc(rows->count + 1, sizeof *weights);
    struct name_set others_calls = {0}, found = {0};
    for (size_t i = 0; i < other->frames.count; i++) {
        uint32_t caller = other->frames.items[i].caller;
        other_has[row_of_frame(rows, !side, i)] = true;
        if (caller != NO_CALLER)
            name_set_add(&others_calls, call_key(row_of_frame(rows, !side, caller), row_of_frame(rows, !side, i)).text);
    }
    for (size_t i = 0; i < profile->frames.count; i++)
        weights[row_of_frame(rows, side, i)] += profile->frames.items[i].self;

    struct lone_calls calls = {0};
    for (size_t i = 0; i < profile->frames.count; i++) {
        uint32_t above = profile->frames.items[i].caller;
        while (above != NO_CALLER && !other_has[row_of_frame(rows, side, above)])
            above = profile->frames.items[above].caller;
        if (above == NO_CALLER || profile->frames.items[i].self == 0)
            continue;
        struct lone_call call = {row_of_frame(rows, side, above), row_of_frame(rows, side, i), 0};
        struct call_key key = call_key(call.caller, call.callee);
        /* The kernel and the like are in no object, and no compiler inlines them. */
        if (!*rows->names[call.caller].object || !*rows->names[call.callee].object ||
            name_set_find(&others_calls, key.text) != NAME_ABSENT)
            continue;
        size_t index = name_set_add(&found, key.text);
        if (index >= calls.list.count)
            *PUSH(calls.list) = call;
        calls.list.items[index].share += profile->frames.items[i].self / weights[call.callee];
    }
    name_set_free(&others_calls);
    name_set_free(&found);
    free(weights);
    free(other_has);
    return calls;
}

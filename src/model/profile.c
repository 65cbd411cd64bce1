#include "model/profile.h"

#include <ctype.h>
#include <math.h>

/* Bounds the memory and the file, however long the program runs. Further stacks keep only their innermost function. */
#define MOST_FRAMES 100000
#define ROOMY_NAME 60
#define RARE_SAMPLES 4.5 /* a function with fewer, among so many, is not worth its name in the file */
#define MANY_SAMPLES 10000

struct profile *profile_make(const char *unit, double quantum)
{
    struct profile *profile = xcalloc(1, sizeof *profile);
    *profile = (struct profile){.unit = xstrdup(unit), .quantum = quantum};
    return profile;
}

void profile_free(struct profile *profile)
{
    if (!profile)
        return;
    for (size_t i = 0; i < profile->functions.count; i++) {
        free(profile->functions.items[i].name);
        free(profile->functions.items[i].object);
        free(profile->functions.items[i].costs.items);
    }
    free(profile->functions.items);
    free(profile->frames.items);
    free(profile->unit);
    free(profile->program);
    name_set_free(&profile->index);
    buffer_free(&profile->key);
    free(profile);
}

uint32_t profile_function(struct profile *profile, const char *name, const char *object)
{
    profile->key.length = 0;
    buffer_add_text(&profile->key, object);
    buffer_add_char(&profile->key, '/');
    buffer_add_text(&profile->key, name);
    size_t index = name_set_add(&profile->index, profile->key.data);
    if (index == profile->functions.count)
        *PUSH(profile->functions) = (struct profile_function){.name = xstrdup(name), .object = xstrdup(object)};
    return (uint32_t)index;
}

static void set_cost_count(struct profile_function *function, size_t count)
{
    while (function->costs.count < count)
        *PUSH(function->costs) = 0;
    function->costs.count = count;
}

void profile_add_cost(struct profile *profile, uint32_t function, uint64_t quanta)
{
    set_cost_count(&profile->functions.items[function], profile->executions + 1);
    profile->functions.items[function].costs.items[profile->executions] += quanta;
}

void profile_end_execution(struct profile *profile, bool keep)
{
    profile->executions += keep;
    for (size_t i = 0; i < profile->functions.count; i++) {
        if (!function_is_waiting(&profile->functions.items[i]))
            set_cost_count(&profile->functions.items[i], profile->executions);
    }
}

void profile_add_waiting(struct profile *profile, double amount)
{
    uint32_t waiting = profile_function(profile, FUNCTION_WAITING, "");
    *PUSH(profile->functions.items[waiting].costs) = (uint64_t)llround(fmax(amount, 0) / profile->quantum);
}

/* Gives NO_CALLER if the frame is new and there are `most` already. The links hold an index plus one. */
static uint32_t frame_under(struct profile *profile, uint32_t caller, uint32_t function, size_t most)
{
    uint32_t *first = caller == NO_CALLER ? &profile->first_root : &profile->frames.items[caller].first_callee;
    for (uint32_t link = *first; link; link = profile->frames.items[link - 1].next_sibling) {
        if (profile->frames.items[link - 1].function == function)
            return link - 1;
    }
    if (profile->frames.count >= most)
        return NO_CALLER;
    struct profile_frame frame = {.caller = caller, .function = function, .next_sibling = *first};
    *first = (uint32_t)profile->frames.count + 1;
    *PUSH(profile->frames) = frame;
    return (uint32_t)profile->frames.count - 1;
}

static void add_without_callers(struct profile *profile, uint32_t function, double weight)
{
    uint32_t frame = NO_CALLER;
    if (*profile->functions.items[function].object)
        frame = frame_under(profile, frame, profile_function(profile, FUNCTION_UNKNOWN_CALLERS, ""), SIZE_MAX);
    frame = frame_under(profile, frame, function, SIZE_MAX);
    profile->frames.items[frame].self += weight;
}

void profile_add_stack(struct profile *profile, const uint32_t *functions, size_t depth, double weight)
{
    uint32_t frame = NO_CALLER;
    while (depth > 0 && (frame = frame_under(profile, frame, functions[depth - 1], MOST_FRAMES)) != NO_CALLER)
        depth--;
    if (depth > 0)
        add_without_callers(profile, functions[0], weight);
    else
        profile->frames.items[frame].self += weight;
}

double function_quanta(const struct profile_function *function)
{
    double sum = 0;
    for (size_t i = 0; i < function->costs.count; i++)
        sum += (double)function->costs.items[i];
    return sum;
}

/* They are left without costs or frames. */
static void pool_rare_functions(struct profile *profile)
{
    uint32_t pool = profile_function(profile, FUNCTION_RARE, "");
    struct profile_function *functions = profile->functions.items;
    bool *has_frame = xcalloc(profile->functions.count, sizeof *has_frame);
    for (size_t i = 0; i < profile->frames.count; i++)
        has_frame[profile->frames.items[i].function] = true;
    set_cost_count(&functions[pool], profile->executions);
    for (size_t i = 0; i < profile->functions.count; i++) {
        if (has_frame[i] || !*functions[i].object ||
            function_quanta(&functions[i]) * profile->quantum >= RARE_SAMPLES * profile->grain)
            continue;
        for (size_t execution = 0; execution < functions[i].costs.count; execution++)
            functions[pool].costs.items[execution] += functions[i].costs.items[execution];
        functions[i].costs.count = 0;
    }
    free(has_frame);
}

static void settle_functions(struct profile *profile, double busy)
{
    double seen = 0;
    for (size_t i = 0; i < profile->functions.count; i++) {
        struct profile_function *function = &profile->functions.items[i];
        function->self = function_quanta(function) * profile->quantum / fmax((double)function->costs.count, 1);
        seen += function_is_waiting(function) ? 0 : function->self;
    }
    for (size_t i = 0; i < profile->functions.count && seen > 0 && !isnan(busy); i++) {
        if (!function_is_waiting(&profile->functions.items[i]))
            profile->functions.items[i].self *= busy / seen;
    }
}

static void share_among_frames(struct profile *profile)
{
    size_t count = profile->functions.count;
    double *weights = xcalloc(count + 1, sizeof *weights);
    for (size_t i = 0; i < profile->frames.count; i++)
        weights[profile->frames.items[i].function] += profile->frames.items[i].self;
    for (size_t i = 0; i < profile->frames.count; i++) {
        struct profile_frame *frame = &profile->frames.items[i];
        if (frame->self > 0)
            frame->self *= profile->functions.items[frame->function].self / weights[frame->function];
    }
    for (uint32_t i = 0; i < count; i++) {
        if (weights[i] == 0 && profile->functions.items[i].self > 0)
            add_without_callers(profile, i, profile->functions.items[i].self);
    }
    free(weights);
}

/* A recursive function is on a stack several times, and counts once. */
static void sum_totals(struct profile *profile)
{
    const struct profile_frame *frames = profile->frames.items;
    size_t *counted_for = xcalloc(profile->functions.count + 1, sizeof *counted_for);
    for (uint32_t i = 0; i < profile->frames.count; i++) {
        for (uint32_t at = i; at != NO_CALLER && frames[i].self > 0; at = frames[at].caller) {
            if (counted_for[frames[at].function] != i + 1)
                profile->functions.items[frames[at].function].total += frames[i].self;
            counted_for[frames[at].function] = i + 1;
        }
    }
    free(counted_for);
}

void profile_settle(struct profile *profile, double busy)
{
    if (profile->samples >= MANY_SAMPLES)
        pool_rare_functions(profile);
    settle_functions(profile, busy);
    share_among_frames(profile);
    sum_totals(profile);
}

double profile_whole(const struct profile *profile)
{
    double whole = 0;
    for (size_t i = 0; i < profile->functions.count; i++)
        whole += profile->functions.items[i].self;
    return whole;
}

/* "map<string, vector<int>>::find" becomes "map<...>::find". Rust's "<T as Trait>::f" and operators stay. */
static void add_without_arguments(struct buffer *out, const char *name)
{
    for (const char *at = name; *at; at++) {
        bool opens = *at == '<' && at > name && (isalnum((unsigned char)at[-1]) || at[-1] == '_') &&
                     !(at - name >= 8 && strncmp(at - 8, "operator", 8) == 0);
        const char *end = at;
        for (int depth = opens; depth > 0 && *++end;)
            depth += (*end == '<') - (*end == '>' && end[-1] != '-');
        if (opens && *end) {
            buffer_add_text(out, "<...>");
            at = end;
        } else {
            buffer_add_char(out, *at);
        }
    }
}

char *function_title(const char *name, const char *object, bool is_in_program)
{
    struct buffer title = {0};
    if (strlen(name) > ROOMY_NAME)
        add_without_arguments(&title, name);
    else
        buffer_add_text(&title, name);
    if (*object && (!is_in_program || same_text(name, FUNCTION_UNNAMED)))
        buffer_printf(&title, " (%s)", object);
    return buffer_take(&title);
}

static void pack_number(struct buffer *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        buffer_add_char(out, (char)(number | 0x80));
    buffer_add_char(out, (char)number);
}

void profile_pack_costs(const struct profile_function *function, struct buffer *out)
{
    const uint64_t *costs = function->costs.items;
    for (size_t i = 0; i < function->costs.count;) {
        size_t first = i++;
        pack_number(out, costs[first]);
        if (costs[first])
            continue;
        while (i < function->costs.count && !costs[i])
            i++;
        pack_number(out, i - first - 1);
    }
}

static bool unpack_number(const unsigned char *bytes, size_t length, size_t *at, uint64_t *number)
{
    *number = 0;
    for (int shift = 0; *at < length && shift < 64; shift += 7) {
        *number |= (uint64_t)(bytes[*at] & 0x7f) << shift;
        if (bytes[(*at)++] < 0x80)
            return true;
    }
    return false;
}

bool profile_unpack_costs(struct profile_function *function, const unsigned char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        uint64_t cost, zeros = 0;
        if (!unpack_number(bytes, length, &at, &cost) || (!cost && !unpack_number(bytes, length, &at, &zeros)) ||
            zeros > MOST_COSTS || function->costs.count + zeros > MOST_COSTS)
            return false;
        *PUSH(function->costs) = cost;
        set_cost_count(function, function->costs.count + zeros);
    }
    return true;
}

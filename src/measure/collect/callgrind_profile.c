/* Callgrind knows each function's own count and what its calls from each caller cost, but no whole stacks. Those are
 * made by dividing a function's count among its callers, and theirs, in proportion to the calls' costs. */
#include "measure/collect/callgrind_profile.h"

#include <ctype.h>

#include "measure/collect/callgrind.h"
#include "measure/profile/symbols.h"

#define MOST_DEPTH 128
#define LEAST_SHARE 1e-4 /* of the whole; a lesser part goes along with the main caller's */

struct graph_node {
    uint64_t self;
    bool is_on_stack;
    ARRAY(struct graph_call {
        uint32_t caller;
        double cost;
    })
    calls;
};

struct call_graph {
    struct profile *profile;
    ARRAY(struct graph_node) nodes; /* numbered as the profile's functions are */
    double whole;
    uint32_t stack[MOST_DEPTH + 1];
};

/* A file spells a name out once, as "(7) main", and from then on says "(7)". */
struct numbered_names {
    struct name_set numbers;
    struct strings names;
};

static const char *name_in(struct numbered_names *known, char *text, char *(*tidy)(const char *name))
{
    char *name = text + strcspn(text, " ");
    if (*name)
        *name++ = 0;
    size_t index = name_set_add(&known->numbers, text);
    if (index == known->names.count) {
        char *tidied = tidy(name);
        strings_add(&known->names, tidied);
        free(tidied);
    }
    return known->names.items[index];
}

static char *tidy_object(const char *path)
{
    return xstrdup(same_text(path, "???") ? GENERATED_CODE : basename(path));
}

static char *tidy_function(const char *symbol)
{
    return strncmp(symbol, "0x", 2) == 0 ? xstrdup(FUNCTION_UNNAMED) : function_name(symbol);
}

static uint32_t node_for(struct call_graph *graph, const char *name, const char *object)
{
    uint32_t function = profile_function(graph->profile, name, object);
    while (graph->nodes.count <= function)
        *PUSH(graph->nodes) = (struct graph_node){0};
    return function;
}

static void add_call(struct graph_node *callee, uint32_t caller, double cost)
{
    size_t i = 0;
    while (i < callee->calls.count && callee->calls.items[i].caller != caller)
        i++;
    if (i == callee->calls.count)
        *PUSH(callee->calls) = (struct graph_call){caller, 0};
    callee->calls.items[i].cost += cost;
}

/* A line of costs is "POSITION COUNT". The one after a "cfn" is the cost of that call. */
static void read_counts(struct call_graph *graph, const char *text)
{
    struct numbered_names objects = {0}, functions = {0};
    const char *object = "", *called_object = NULL;
    uint32_t function = NO_CALLER, callee = NO_CALLER;
    char *copy = xstrdup(strstr(text, "\nevents: ")), *rest = copy; /* the command, above, may hold anything */
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *words = strsep(&line, "="), *key = line ? words : NULL;
        if (same_text(key, "ob")) {
            object = name_in(&objects, line, tidy_object);
        } else if (same_text(key, "cob")) {
            called_object = name_in(&objects, line, tidy_object);
        } else if (same_text(key, "fn")) {
            function = node_for(graph, name_in(&functions, line, tidy_function), object);
        } else if (same_text(key, "cfn")) {
            callee = node_for(graph, name_in(&functions, line, tidy_function), called_object ? called_object : object);
            called_object = NULL;
        } else if (!key && function != NO_CALLER && *words && !isalpha((unsigned char)*words)) {
            uint64_t cost = strtoull(words + strcspn(words, " "), NULL, 10);
            if (callee == NO_CALLER)
                graph->nodes.items[function].self += cost;
            else if (cost && callee != function)
                add_call(&graph->nodes.items[callee], function, (double)cost);
            callee = NO_CALLER;
        }
    }
    free(copy);
    struct numbered_names *tables[] = {&objects, &functions};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        name_set_free(&tables[i]->numbers);
        strings_free(&tables[i]->names);
    }
}

static void add_stacks(struct call_graph *graph, uint32_t function, size_t depth, double weight)
{
    struct graph_node *nodes = graph->nodes.items, *node = &nodes[function];
    const struct graph_call *first = node->calls.items, *main_call = NULL;
    graph->stack[depth++] = function;
    node->is_on_stack = true;
    double all = 0, left = weight;
    for (size_t i = 0; depth < MOST_DEPTH && i < node->calls.count; i++) {
        if (nodes[first[i].caller].is_on_stack)
            continue;
        all += first[i].cost;
        main_call = main_call && main_call->cost >= first[i].cost ? main_call : &first[i];
    }
    for (size_t i = 0; main_call && i < node->calls.count; i++) {
        double part = weight * first[i].cost / all;
        if (&first[i] != main_call && !nodes[first[i].caller].is_on_stack && part >= LEAST_SHARE * graph->whole) {
            add_stacks(graph, first[i].caller, depth, part);
            left -= part;
        }
    }
    if (main_call) {
        add_stacks(graph, main_call->caller, depth, left);
    } else {
        if (node->calls.count)
            graph->stack[depth++] = profile_function(graph->profile, FUNCTION_UNKNOWN_CALLERS, "");
        profile_add_stack(graph->profile, graph->stack, depth, weight);
    }
    node->is_on_stack = false;
}

/* That of the costliest function outside the shared libraries. */
static void choose_program(const struct call_graph *graph)
{
    uint64_t most = 0;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const char *object = graph->profile->functions.items[i].object;
        if (graph->nodes.items[i].self > most && !strstr(object, ".so") && !same_text(object, GENERATED_CODE)) {
            most = graph->nodes.items[i].self;
            replace_text(&graph->profile->program, object);
        }
    }
}

void callgrind_add_to_profile(const struct buffer *files, struct profile *profile)
{
    struct call_graph graph = {.profile = profile};
    for (struct callgrind_file file = {0}; callgrind_next_file(files, &file);)
        if (file.totals)
            read_counts(&graph, file.text);
    for (size_t i = 0; i < graph.nodes.count; i++)
        graph.whole += (double)graph.nodes.items[i].self;
    for (uint32_t i = 0; i < graph.nodes.count; i++) {
        if (!graph.nodes.items[i].self)
            continue;
        profile_add_cost(profile, i, graph.nodes.items[i].self);
        add_stacks(&graph, i, 0, (double)graph.nodes.items[i].self);
    }
    choose_program(&graph);
    profile_end_execution(profile, true);
    for (size_t i = 0; i < graph.nodes.count; i++)
        free(graph.nodes.items[i].calls.items);
    free(graph.nodes.items);
}

/* profile.h: what each function of one benchmark cost in one run, however that was found out.
 *
 * To make one, start from profile_make. For each execution, call profile_add_cost and profile_add_stack, and then
 * profile_end_execution. Finish with profile_settle. */
#ifndef BENCHDB_MODEL_PROFILE_H
#define BENCHDB_MODEL_PROFILE_H

#include "base/buffer.h"
#include "base/names.h"

/* Rows for what is no function, so that a profile adds up. */
#define FUNCTION_KERNEL "[kernel]"
#define FUNCTION_WAITING "[waiting]"
#define FUNCTION_LOST "[lost samples]"
#define FUNCTION_UNNAMED "[unnamed]" /* all of an object's code that has no symbol */
#define FUNCTION_STUBS "[plt]"
#define FUNCTION_RARE "[rare functions]"
#define FUNCTION_UNKNOWN_CALLERS "[unknown callers]"

#define GENERATED_CODE "jit" /* the object of code that is in no file */

#define NO_CALLER UINT32_MAX
#define MOST_COSTS 1000000 /* of one function */

struct profile_function {
    char *name, *object; /* the object is a file's name without its folder, or "" */
    double self, total;  /* for one execution; the total includes what it calls */
    /* Its own cost in each execution, in quanta, as it was seen. Those of FUNCTION_WAITING are of the timed ones. */
    ARRAY(uint64_t) costs;
};

/* A function under one chain of callers. A caller comes before what it calls. */
struct profile_frame {
    uint32_t caller, function;
    double self;
    uint32_t first_callee, next_sibling; /* while the profile is being made; 0 for none */
};

struct profile {
    char *unit;
    char *program;  /* the object whose functions need no mention of it; may be NULL */
    double quantum; /* what a cost of 1 is in the unit */
    double grain;   /* what one sample stands for, in the unit; 0 if the costs were counted */
    size_t executions;
    int64_t samples, lost_samples;
    ARRAY(struct profile_function) functions;
    ARRAY(struct profile_frame) frames;

    struct name_set index;
    struct buffer key;
    uint32_t first_root;
};

/* Release with profile_free, which accepts NULL. */
struct profile *profile_make(const char *unit, double quantum);
void profile_free(struct profile *profile);

/* Finds or adds the function, and gives its index. */
uint32_t profile_function(struct profile *profile, const char *name, const char *object);
void profile_add_cost(struct profile *profile, uint32_t function, uint64_t quanta);
/* Innermost first. Stacks only share a function's cost out among its callers, so any measure of weight will do. */
void profile_add_stack(struct profile *profile, const uint32_t *functions, size_t depth, double weight);
/* One that is not kept leaves no costs. */
void profile_end_execution(struct profile *profile, bool keep);
/* How long one more timed execution spent on no CPU, in the unit. */
void profile_add_waiting(struct profile *profile, double amount);
/* Works out every self and total. Sampling slows a program, so the functions are scaled to add up to `busy`, what an
 * undisturbed execution cost without its waiting; NaN leaves them as they were seen. */
void profile_settle(struct profile *profile, double busy);

static inline bool function_is_waiting(const struct profile_function *function)
{
    return same_text(function->name, FUNCTION_WAITING);
}

/* The sum of its costs. */
double function_quanta(const struct profile_function *function);
/* The sum of every function's self. */
double profile_whole(const struct profile *profile);
/* For people: "strlen (libc.so.6)", with no object for one of the program's own, and no template arguments in a long
 * name. The caller frees it. */
char *function_title(const char *name, const char *object, bool is_in_program);

/* A function's costs as bytes: LEB128 numbers, where a 0 is followed by how many more zeros there are. */
void profile_pack_costs(const struct profile_function *function, struct buffer *out);
/* False if the bytes are no such list. */
bool profile_unpack_costs(struct profile_function *function, const unsigned char *bytes, size_t length);

#endif

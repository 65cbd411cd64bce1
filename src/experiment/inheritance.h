/* inheritance.h: the environment that a run inherited, as digests: enough to tell that two runs had different ones. */
#ifndef BENCHDB_EXPERIMENT_INHERITANCE_H
#define BENCHDB_EXPERIMENT_INHERITANCE_H

struct json_object;

/* Of this process. Secrets are left out, and what only tells one terminal or login from another. */
struct json_object *describe_inheritance(void);
/* The name of a variable that differs, or NULL. */
const char *inheritances_differ(struct json_object *a, struct json_object *b);

#endif

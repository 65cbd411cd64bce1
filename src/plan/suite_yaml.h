/* suite_yaml.h: one YAML document as a tree whose values are all text, as they were written. */
#ifndef BENCHDB_PLAN_SUITE_YAML_H
#define BENCHDB_PLAN_SUITE_YAML_H

#include "base/names.h"

#define SUITE_MAX_BYTES ((size_t)1 << 20)
#define SUITE_MAX_DEPTH 32

enum node_kind { NODE_TEXT, NODE_LIST, NODE_MAP };

struct entry {
    const char *key; /* NULL in a list */
    size_t line;
    const struct node *value;
};

struct node {
    enum node_kind kind;
    size_t line;
    char *text;
    ARRAY(struct entry) entries; /* a map's keys are distinct, and `<<` has been merged in */
    size_t size, depth;          /* with its aliases expanded */
};

/* Owns the nodes, which aliases share. */
struct tree {
    char *source;            /* the file's name, for messages */
    const struct node *root; /* NULL for an empty document */
    ARRAY(struct node *) nodes;
};

/* Fails as bad input. Release with tree_free either way. */
bool tree_parse(struct tree *tree, const char *source, const char *text, size_t length, struct error *err);
void tree_free(struct tree *tree);

/* NULL if the map, which may be NULL, lacks the key. */
const struct entry *node_find(const struct node *map, const char *key);
/* Fails unless the entry's value is of this kind. */
bool expect_kind(const struct tree *tree, const struct entry *entry, enum node_kind kind, struct error *err);

/* Both are false, with the file and the line before the message. */
#define error_at(err, tree, line) error_prefix(err, "%s, line %zu", (tree)->source, (size_t)(line))
#define refuse_at(err, tree, line, ...) (error_set(err, EXIT_BAD_INPUT, __VA_ARGS__), error_at(err, tree, line))

#endif

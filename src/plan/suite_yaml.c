/* Built from libyaml's events rather than by its loader, so that a limit stops the reading at once. */
#include "plan/suite_yaml.h"

#include <yaml.h>

#define STANDARD_TAG "tag:yaml.org,2002:"
#define MERGE_KEY "<<"

static const char *const kind_names[] = {"a single value", "a list", "a map of `key: value`"};

struct tree_reader {
    struct tree *tree;
    const char *text;
    size_t length;
    yaml_parser_t parser;
    yaml_event_t event;
    struct name_set anchors;
    ARRAY(const struct node *) anchored; /* numbered as the anchors are */
    size_t size;                         /* of all that was read, with aliases expanded */
    struct error *err;
};

static size_t event_line(const struct tree_reader *reader)
{
    return reader->event.start_mark.line + 1;
}

static bool refuse_syntax(const struct tree_reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_MEMORY_ERROR)
        allocated(NULL);
    if (parser->error == YAML_READER_ERROR) {
        size_t line = 1;
        for (size_t i = 0; i < parser->problem_offset && i < reader->length; i++)
            line += reader->text[i] == '\n';
        return refuse_at(reader->err, reader->tree, line, "%s; save the file as UTF-8 text", parser->problem);
    }
    char *context =
        parser->context ? xasprintf(" %s from line %zu", parser->context, parser->context_mark.line + 1) : xstrdup("");
    error_set(
        reader->err, EXIT_BAD_INPUT,
        "bad YAML at column %zu: %s%s\nUse plain spaces, no tabs, and quote a value that holds ': ' or starts with a "
        "quote or one of {[*&!%%@`",
        parser->problem_mark.column + 1, parser->problem, context);
    free(context);
    return error_at(reader->err, reader->tree, parser->problem_mark.line + 1);
}

static bool next_event(struct tree_reader *reader)
{
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || refuse_syntax(reader);
}

static bool check_limits(struct tree_reader *reader, size_t more, size_t depth)
{
    reader->size += more;
    if (depth > SUITE_MAX_DEPTH)
        return refuse_at(reader->err, reader->tree, event_line(reader), "the nesting is over the limit of %d levels",
                         SUITE_MAX_DEPTH);
    return reader->size <= SUITE_MAX_BYTES ||
           refuse_at(reader->err, reader->tree, event_line(reader),
                     "with its aliases expanded the file is over the limit of 1 MiB");
}

static const struct node *read_alias(struct tree_reader *reader, size_t depth)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    size_t number = name_set_find(&reader->anchors, name);
    if (number >= reader->anchored.count) {
        error_unknown_name(reader->err, "anchor", name, &reader->anchors.names);
        (void)error_at(reader->err, reader->tree, event_line(reader));
        return NULL;
    }
    const struct node *node = reader->anchored.items[number];
    return check_limits(reader, node->size, depth + node->depth) ? node : NULL;
}

static void set_anchor(struct tree_reader *reader, const char *name, const struct node *node)
{
    size_t number = name_set_add(&reader->anchors, name);
    if (number < reader->anchored.count)
        reader->anchored.items[number] = node;
    else
        *PUSH(reader->anchored) = node;
}

/* The map's own keys win, and then the earlier of a list of maps. */
static bool merge_into(struct tree_reader *reader, struct node *map, struct name_set *keys, const struct entry *merged)
{
    const struct node *from = merged->value;
    for (size_t i = 0; from->kind == NODE_LIST && i < from->entries.count; i++)
        if (!merge_into(reader, map, keys, &(struct entry){MERGE_KEY, merged->line, from->entries.items[i].value}))
            return false;
    for (size_t i = 0; from->kind == NODE_MAP && i < from->entries.count; i++) {
        size_t known = keys->names.count;
        if (name_set_add(keys, from->entries.items[i].key) == known)
            *PUSH(map->entries) = from->entries.items[i];
    }
    return from->kind == NODE_LIST || expect_kind(reader->tree, merged, NODE_MAP, reader->err);
}

static bool settle_keys(struct tree_reader *reader, struct node *map)
{
    struct name_set keys = {0};
    struct entry merged = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < map->entries.count; i++) {
        const struct entry *entry = &map->entries.items[i];
        size_t first = name_set_add(&keys, entry->key);
        ok = first == i || refuse_at(reader->err, reader->tree, entry->line, "the key '%s' is repeated from line %zu",
                                     entry->key, map->entries.items[first].line);
    }
    size_t at = name_set_find(&keys, MERGE_KEY);
    if (ok && at < map->entries.count) {
        merged = map->entries.items[at];
        memmove(&map->entries.items[at], &map->entries.items[at + 1], (--map->entries.count - at) * sizeof merged);
        ok = merge_into(reader, map, &keys, &merged);
    }
    name_set_free(&keys);
    return ok;
}

static const struct node *read_node(struct tree_reader *reader, size_t depth);

static bool read_entries(struct tree_reader *reader, struct node *node, size_t depth)
{
    while (next_event(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT || reader->event.type == YAML_SEQUENCE_END_EVENT)
            return node->kind == NODE_LIST || settle_keys(reader, node);
        struct entry entry = {.line = event_line(reader)};
        if (node->kind == NODE_MAP) {
            const struct node *key = read_node(reader, depth);
            if (key && key->kind != NODE_TEXT)
                return refuse_at(reader->err, reader->tree, entry.line, "a key cannot be %s; put it in quotes",
                                 kind_names[key->kind]);
            if (!key || !next_event(reader))
                return false;
            entry.key = key->text;
        }
        if (!(entry.value = read_node(reader, depth)))
            return false;
        node->depth = entry.value->depth < node->depth ? node->depth : entry.value->depth + 1;
        *PUSH(node->entries) = entry;
    }
    return false;
}

static bool read_text(struct tree_reader *reader, struct node *node)
{
    size_t length = reader->event.data.scalar.length;
    node->text = xstrndup((const char *)reader->event.data.scalar.value, length);
    return strlen(node->text) == length || refuse_at(reader->err, reader->tree, node->line, "a value holds a NUL");
}

/* The node that the current event starts, inside `depth` lists and maps. NULL on failure. */
static const struct node *read_node(struct tree_reader *reader, size_t depth)
{
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, depth);
    bool is_text = event->type == YAML_SCALAR_EVENT;
    struct node *node = *PUSH(reader->tree->nodes) = xcalloc(1, sizeof *node);
    node->kind = is_text ? NODE_TEXT : event->type == YAML_SEQUENCE_START_EVENT ? NODE_LIST : NODE_MAP;
    node->line = event_line(reader);
    node->depth = !is_text;
    /* The three kinds of event start alike. */
    const char *tag = (const char *)event->data.scalar.tag;
    char *anchor = xstrdup((const char *)event->data.scalar.anchor);
    size_t before = reader->size;
    bool ok = (!tag || strncmp(tag, STANDARD_TAG, strlen(STANDARD_TAG)) == 0 ||
               refuse_at(reader->err, reader->tree, node->line, "YAML takes '%s' for a tag; quote the value", tag)) &&
              check_limits(reader, 1 + (is_text ? event->data.scalar.length : 0), depth + node->depth) &&
              (is_text ? read_text(reader, node) : read_entries(reader, node, depth + 1));
    node->size = reader->size - before;
    if (ok && anchor)
        set_anchor(reader, anchor, node);
    free(anchor);
    return ok ? node : NULL;
}

static bool read_documents(struct tree_reader *reader)
{
    while (next_event(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const struct node *root = next_event(reader) ? read_node(reader, 0) : NULL;
        if (!root)
            return false;
        if (root->kind == NODE_TEXT && !*root->text)
            continue;
        if (reader->tree->root)
            return refuse_at(reader->err, reader->tree, root->line, "a second document starts here; remove its `---`");
        reader->tree->root = root;
    }
    return false;
}

bool tree_parse(struct tree *tree, const char *source, const char *text, size_t length, struct error *err)
{
    *tree = (struct tree){.source = xstrdup(source)};
    if (length > SUITE_MAX_BYTES)
        return error_input(err, "%s is over the limit of 1 MiB for a suite file", source);
    struct tree_reader reader = {tree, text, length, .err = err};
    allocated(yaml_parser_initialize(&reader.parser) ? &reader : NULL);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, length);
    bool ok = read_documents(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    name_set_free(&reader.anchors);
    free(reader.anchored.items);
    return ok;
}

void tree_free(struct tree *tree)
{
    for (size_t i = 0; i < tree->nodes.count; i++) {
        free(tree->nodes.items[i]->text);
        free(tree->nodes.items[i]->entries.items);
        free(tree->nodes.items[i]);
    }
    free(tree->nodes.items);
    free(tree->source);
    *tree = (struct tree){0};
}

const struct entry *node_find(const struct node *map, const char *key)
{
    for (size_t i = 0; map && i < map->entries.count; i++)
        if (same_text(map->entries.items[i].key, key))
            return &map->entries.items[i];
    return NULL;
}

bool expect_kind(const struct tree *tree, const struct entry *entry, enum node_kind kind, struct error *err)
{
    const struct node *value = entry->value;
    return value->kind == kind ||
           refuse_at(err, tree, entry->line, "%s takes %s, not %s", entry->key ? entry->key : "this item",
                     kind_names[kind], same_text(value->text, "") ? "nothing" : kind_names[value->kind]);
}

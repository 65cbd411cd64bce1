#include "plan/suite.h"

#include <errno.h>
#include <fnmatch.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/database_guard.h"
#include "base/number.h"

const char *const suite_sections[] = {"benchmarks", "defaults", "accept", NULL};

static bool is_empty(const struct entry *entry)
{
    return !entry || (entry->value->text ? !*entry->value->text : !entry->value->entries.count);
}

static bool read_acceptance(struct suite_file *file, const struct entry *item, struct error *err)
{
    const struct tree *tree = &file->tree;
    static const char *const keys[] = {"benchmark", "up-to", "reason"};
    const struct strings known = {(char **)keys, COUNT_OF(keys), 0};
    if (!expect_kind(tree, item, NODE_MAP, err))
        return false;
    for (size_t i = 0; i < item->value->entries.count; i++) {
        const struct entry *entry = &item->value->entries.items[i];
        if (!strings_contain(&known, entry->key))
            return error_unknown_name(err, "key", entry->key, &known) || error_at(err, tree, entry->line);
        if (!expect_kind(tree, entry, NODE_TEXT, err))
            return false;
    }
    const char *values[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct entry *entry = node_find(item->value, keys[i]);
        if (is_empty(entry))
            return refuse_at(err, tree, item->line, "an accepted slowdown needs `%s`", keys[i]);
        values[i] = entry->value->text;
    }
    char *digits = xstrndup(values[1], strlen(values[1]) - (values[1][strlen(values[1]) - 1] == '%'));
    double percent = 0;
    bool ok = parse_number(digits, &percent) && percent > 0;
    free(digits);
    *PUSH(file->acceptances) = (struct acceptance){values[0], values[2], percent / 100};
    return ok || refuse_at(err, tree, item->line, "up-to takes a percentage above 0, not '%s'", values[1]);
}

static bool refuse_without_benchmarks(const struct tree *tree, struct error *err)
{
    const struct strings wanted = {(char **)suite_sections, 1, 0};
    for (size_t i = 0; tree->root && tree->root->kind == NODE_MAP && i < tree->root->entries.count; i++) {
        const struct entry *entry = &tree->root->entries.items[i];
        char *near = same_text(entry->key, *suite_sections) ? NULL : nearest_names(entry->key, &wanted);
        bool is_meant = near;
        free(near);
        if (is_meant)
            return error_unknown_name(err, "key", entry->key, &wanted) || error_at(err, tree, entry->line);
    }
    return error_input(err, "%s has no benchmarks; it takes at least\nbenchmarks:\n  NAME:\n    command: COMMAND",
                       tree->source);
}

bool suite_file_parse(struct suite_file *file, const char *source, const char *text, size_t length, struct error *err)
{
    *file = (struct suite_file){0};
    const struct tree *tree = &file->tree;
    if (!tree_parse(&file->tree, source, text, length, err))
        return false;
    const struct entry *benchmarks = node_find(tree->root, "benchmarks"), *defaults = node_find(tree->root, "defaults"),
                       *accept = node_find(tree->root, "accept");
    if (is_empty(benchmarks))
        return refuse_without_benchmarks(tree, err);
    bool ok = expect_kind(tree, benchmarks, NODE_MAP, err) &&
              (is_empty(defaults) || expect_kind(tree, defaults, NODE_MAP, err)) &&
              (is_empty(accept) || expect_kind(tree, accept, NODE_LIST, err));
    file->benchmarks = benchmarks->value;
    file->defaults = is_empty(defaults) ? NULL : defaults->value;
    for (size_t i = 0; ok && accept && i < accept->value->entries.count; i++)
        ok = read_acceptance(file, &accept->value->entries.items[i], err);
    return ok;
}

bool suite_file_read(struct suite_file *file, const char *path, struct error *err)
{
    *file = (struct suite_file){0};
    int fd = open_users_file(path, 0, err);
    if (fd < 0)
        return error_prefix(err, "cannot read %s", path);
    char *text = xcalloc(SUITE_MAX_BYTES + 1, 1);
    size_t length = 0;
    ssize_t got;
    while ((got = read(fd, text + length, SUITE_MAX_BYTES + 1 - length)) > 0)
        length += (size_t)got;
    bool ok = got == 0 ? suite_file_parse(file, path, text, length, err)
                       : error_input(err, "cannot read %s: %s", path, strerror(errno));
    close(fd);
    free(text);
    return ok;
}

void suite_file_free(struct suite_file *file)
{
    tree_free(&file->tree);
    free(file->acceptances.items);
    *file = (struct suite_file){0};
}

static bool add_definition(const struct tree *tree, const struct entry *entry, struct strings *arguments,
                           struct error *err)
{
    const struct node *values = entry->value;
    struct buffer text = {0};
    buffer_printf(&text, "%s=%s", entry->key, values->text ? values->text : "");
    bool ok = values->text || expect_kind(tree, entry, NODE_LIST, err);
    for (size_t i = 0; ok && i < values->entries.count; i++) {
        const struct entry *item = &values->entries.items[i];
        ok = expect_kind(tree, item, NODE_TEXT, err) &&
             (!strchr(item->value->text, ',') ||
              refuse_at(err, tree, item->line, "a value of %s cannot hold a comma", entry->key));
        if (ok)
            buffer_printf(&text, "%s%s", i ? "," : "", item->value->text);
    }
    strings_add(arguments, buffer_text(&text));
    buffer_free(&text);
    return ok;
}

bool entry_arguments(const struct tree *tree, const struct entry *entry, struct strings *arguments, struct error *err)
{
    const struct node *value = entry->value;
    if (value->text && *value->text)
        strings_add(arguments, value->text);
    for (size_t i = 0; i < value->entries.count; i++) {
        const struct entry *item = &value->entries.items[i];
        if (item->key ? !add_definition(tree, item, arguments, err) : !expect_kind(tree, item, NODE_TEXT, err))
            return false;
        if (!item->key)
            strings_add(arguments, item->value->text);
    }
    return true;
}

bool glob_selects(const char *glob, const char *name)
{
    return same_text(glob, name) || fnmatch(glob, name, FNM_LEADING_DIR) == 0;
}

/* Suite files: what is accepted is within the limits, and each of its keys gives arguments or an error. */
#include "plan/suite.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Returns how many nodes there are with the aliases expanded. */
static size_t walk(const struct tree *tree, const struct node *node, size_t depth)
{
    size_t count = 1;
    if ((node->kind == NODE_TEXT) != (node->text != NULL) || (!node->text && depth >= SUITE_MAX_DEPTH))
        abort();
    for (size_t i = 0; i < node->entries.count; i++) {
        const struct entry *entry = &node->entries.items[i];
        struct strings arguments = {0};
        struct error err;
        if (entry->key && node_find(node, entry->key) != entry)
            abort();
        entry_arguments(tree, entry, &arguments, &err);
        strings_free(&arguments);
        count += walk(tree, entry->value, depth + 1);
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct suite_file file;
    struct error err = {0};
    if (suite_file_parse(&file, "fuzz", (const char *)data, size, &err)
            ? walk(&file.tree, file.tree.root, 0) > SUITE_MAX_BYTES
            : err.status != EXIT_BAD_INPUT)
        abort();
    suite_file_free(&file);
    return 0;
}

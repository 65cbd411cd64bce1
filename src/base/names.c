#include "base/names.h"

#include <string.h>
#include <xxhash.h>

int name_index(const char *const *names, const char *name, int otherwise)
{
    for (int i = 0; name && names[i]; i++)
        if (strcasecmp(names[i], name) == 0)
            return i;
    return otherwise;
}

static void strings_adopt(struct strings *list, char *text)
{
    *PUSH(*list) = text;
    *PUSH(*list) = NULL;
    list->count--;
}

void strings_add(struct strings *list, const char *text)
{
    strings_adopt(list, xstrdup(text));
}

void strings_split(struct strings *list, const char *text, char separator)
{
    for (const char *end = text;; text = end + 1) {
        end = strchrnul(text, separator);
        strings_adopt(list, xstrndup(text, end - text));
        if (!*end)
            return;
    }
}

bool strings_contain(const struct strings *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0)
            return true;
    }
    return false;
}

void strings_free(struct strings *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct strings){0};
}

/* A slot holds a name's number plus one, or 0 where the name would go. */
static uint32_t *slot_of(const struct name_set *set, const char *name)
{
    for (size_t at = XXH3_64bits(name, strlen(name));; at++) {
        uint32_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (!*slot || strcmp(set->names.items[*slot - 1], name) == 0)
            return slot;
    }
}

size_t name_set_add(struct name_set *set, const char *name)
{
    if (set->names.count * 2 >= set->slot_count) {
        free(set->slots);
        set->slot_count = set->slot_count ? set->slot_count * 2 : 8;
        set->slots = xcalloc(set->slot_count, sizeof *set->slots);
        for (size_t i = 0; i < set->names.count; i++)
            *slot_of(set, set->names.items[i]) = (uint32_t)i + 1;
    }
    uint32_t *slot = slot_of(set, name);
    if (!*slot) {
        strings_add(&set->names, name);
        *slot = (uint32_t)set->names.count;
    }
    return *slot - 1;
}

size_t name_set_find(const struct name_set *set, const char *name)
{
    return set->slot_count ? (size_t)*slot_of(set, name) - 1 : NAME_ABSENT;
}

void name_set_free(struct name_set *set)
{
    strings_free(&set->names);
    free(set->slots);
    *set = (struct name_set){0};
}

const char *name_set_keep(struct name_set *set, const char *name)
{
    size_t number = name_set_add(set, name);
    return set->names.items[number];
}

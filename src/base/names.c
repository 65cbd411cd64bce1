#include "base/names.h"

#include <string.h>
#include <sys/param.h>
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

/* With its hash at hand, a name's text is read only to confirm a match. */
struct name_slot {
    uint32_t hash;
    uint32_t ordinal; /* the name's number plus one, or 0 in an empty slot */
};

static uint32_t hash_of(const char *name)
{
    return (uint32_t)XXH3_64bits(name, strlen(name));
}

/* The name's slot, or the empty one where it would go. A NULL name is known to be absent. */
static struct name_slot *slot_of(const struct name_set *set, const char *name, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        struct name_slot *slot = &set->slots[at & (set->slot_count - 1)];
        if (!slot->ordinal || (name && slot->hash == hash && strcmp(set->names.items[slot->ordinal - 1], name) == 0))
            return slot;
    }
}

static void grow(struct name_set *set)
{
    struct name_slot *old = set->slots;
    size_t old_count = set->slot_count;
    set->slot_count = old_count ? old_count * 2 : 8;
    set->slots = xcalloc(set->slot_count, sizeof *set->slots);
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].ordinal)
            *slot_of(set, NULL, old[i].hash) = old[i];
    }
    free(old);
}

/* A set's texts lie end to end, which spares each an allocation and its padding. */
struct name_block {
    struct name_block *earlier;
    size_t used, size;
    char bytes[];
};

static char *copy_text(struct name_set *set, const char *name)
{
    enum { LARGEST_BLOCK = 32 << 10 };
    size_t length = strlen(name) + 1;
    struct name_block *block = set->texts;
    if (!block || block->size - block->used < length) {
        size_t size = MAX(length, block ? MIN(2 * block->size, LARGEST_BLOCK) : 0);
        block = xrealloc(NULL, 1, sizeof *block + size);
        *block = (struct name_block){set->texts, 0, size};
        set->texts = block;
    }
    block->used += length;
    return memcpy(block->bytes + block->used - length, name, length);
}

size_t name_set_add(struct name_set *set, const char *name)
{
    if (set->names.count * 4 >= set->slot_count * 3)
        grow(set);
    uint32_t hash = hash_of(name);
    struct name_slot *slot = slot_of(set, name, hash);
    if (!slot->ordinal) {
        strings_adopt(&set->names, copy_text(set, name));
        *slot = (struct name_slot){hash, (uint32_t)set->names.count};
    }
    return slot->ordinal - 1;
}

size_t name_set_find(const struct name_set *set, const char *name)
{
    return set->slot_count ? (size_t)slot_of(set, name, hash_of(name))->ordinal - 1 : NAME_ABSENT;
}

void name_set_free(struct name_set *set)
{
    for (struct name_block *block = set->texts, *earlier; block; block = earlier) {
        earlier = block->earlier;
        free(block);
    }
    free(set->names.items);
    free(set->slots);
    *set = (struct name_set){0};
}

const char *name_set_keep(struct name_set *set, const char *name)
{
    size_t number = name_set_add(set, name);
    return set->names.items[number];
}

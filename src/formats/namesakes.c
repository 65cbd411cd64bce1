#include "formats/namesakes.h"

#include <stdio.h>
#include <xxhash.h>

enum { WHOLE_RUN = 0 };

static const char *key_of(struct namesakes *namesakes, uint32_t file, const char *name)
{
    buffer_set_length(&namesakes->key, 0);
    buffer_printf(&namesakes->key, "%u %u %s", namesakes->run, file, name);
    return namesakes->key.data;
}

static size_t recall(struct namesakes *namesakes, const struct name_set *learnt, uint32_t file, const char *name)
{
    return learnt->names.count ? name_set_find(learnt, key_of(namesakes, file, name)) : NAME_ABSENT;
}

static size_t learn(struct namesakes *namesakes, struct name_set *learnt, uint32_t file, const char *name)
{
    size_t known = learnt->names.count, number = name_set_add(learnt, key_of(namesakes, file, name));
    namesakes->is_unsettled |= number == known;
    return number;
}

bool namesakes_settings_vary(struct namesakes *namesakes, const char *name, const char *settings)
{
    size_t number = name_set_add(&namesakes->with_settings, key_of(namesakes, namesakes->file, name));
    uint64_t hash = XXH3_64bits(settings, strlen(settings));
    if (number == namesakes->first_settings.count)
        *PUSH(namesakes->first_settings) = hash;
    if (namesakes->first_settings.items[number] != hash)
        learn(namesakes, &namesakes->varied, namesakes->file, name);
    return recall(namesakes, &namesakes->varied, namesakes->file, name) != NAME_ABSENT;
}

static size_t line_length(const char *text)
{
    return strcspn(text, "\n") + (strchr(text, '\n') != NULL);
}

static bool has_trait(const char *traits, const char *trait)
{
    for (; *traits; traits += line_length(traits)) {
        if (strncmp(traits, trait, line_length(trait)) == 0)
            return true;
    }
    return false;
}

static void keep_common_traits(struct namesakes *namesakes, char *common, const char *traits)
{
    while (*common) {
        size_t length = line_length(common);
        if (has_trait(traits, common)) {
            common += length;
        } else {
            memmove(common, common + length, strlen(common + length) + 1);
            namesakes->is_unsettled = true;
        }
    }
}

static void add_telling_traits(struct namesakes *namesakes, const struct claim *claim)
{
    size_t shared = recall(namesakes, &namesakes->shared, WHOLE_RUN, claim->name);
    if (shared == NAME_ABSENT)
        return;
    keep_common_traits(namesakes, namesakes->common.items[shared], claim->traits);
    for (const char *trait = claim->traits; *trait; trait += line_length(trait)) {
        if (!has_trait(namesakes->common.items[shared], trait))
            buffer_add(&namesakes->text, trait, strcspn(trait, "\n"));
    }
}

static size_t ordinal_of(struct namesakes *namesakes, size_t numbered, uint64_t place)
{
    char key[48];
    snprintf(key, sizeof key, "%zu %llx", numbered, (unsigned long long)place);
    size_t number = name_set_add(&namesakes->places, key);
    if (number == namesakes->ordinals.count)
        *PUSH(namesakes->ordinals) = ++namesakes->numbering.items[numbered].met;
    if (namesakes->numbering.items[numbered].met > namesakes->numbering.items[numbered].count) {
        namesakes->numbering.items[numbered].count++;
        namesakes->is_unsettled = true;
    }
    return namesakes->ordinals.items[number];
}

/* With the count in the name, losing or gaining one does not pair the others with their neighbours. */
static void spell(struct namesakes *namesakes, const struct claim *claim, uint64_t place)
{
    struct buffer *text = &namesakes->text;
    buffer_set_length(text, 0);
    buffer_add_text(text, claim->name);
    add_telling_traits(namesakes, claim);
    for (;;) {
        size_t numbered = recall(namesakes, &namesakes->numbered, namesakes->file, text->data);
        if (numbered != NAME_ABSENT) {
            size_t ordinal = ordinal_of(namesakes, numbered, place);
            buffer_printf(text, " #%zu of %zu", ordinal, namesakes->numbering.items[numbered].count);
            replace_text(&namesakes->numbered_example, text->data);
        } else if (recall(namesakes, &namesakes->unlike, WHOLE_RUN, text->data) != NAME_ABSENT) {
            buffer_printf(text, " (%s)", namesakes->file_name);
            replace_text(&namesakes->unlike_example, text->data);
        } else {
            return;
        }
    }
}

/* Learns that the name is shared, if it was handed out to a bearer with other traits. */
static void check_traits(struct namesakes *namesakes, const struct claim *claim, uint32_t traits)
{
    size_t first = namesakes->traits.names.count > 1 ? name_set_find(&namesakes->given, claim->name) : NAME_ABSENT;
    if (first == NAME_ABSENT || namesakes->bearers.items[first].traits == traits)
        return;
    if (learn(namesakes, &namesakes->shared, WHOLE_RUN, claim->name) == namesakes->common.count)
        strings_add(&namesakes->common, namesakes->traits.names.items[namesakes->bearers.items[first].traits]);
}

static void learn_numbering(struct namesakes *namesakes, const struct bearer *earlier)
{
    size_t numbered = learn(namesakes, &namesakes->numbered, namesakes->file, namesakes->text.data);
    memset(PUSH(namesakes->numbering), 0, sizeof *namesakes->numbering.items);
    ordinal_of(namesakes, numbered, earlier->place);
}

static struct roll *current_roll(struct namesakes *namesakes)
{
    if (!namesakes->rolls.count)
        *PUSH(namesakes->rolls) = (struct roll){0};
    return &namesakes->rolls.items[namesakes->rolls.count - 1];
}

const char *namesakes_name(struct namesakes *namesakes, const struct claim *claim)
{
    uint64_t place = XXH3_64bits_withSeed(claim->place, strlen(claim->place),
                                          XXH3_64bits(claim->name, strlen(claim->name)) ^
                                              XXH3_64bits_withSeed(claim->traits, strlen(claim->traits), 1));
    uint32_t traits = (uint32_t)name_set_add(&namesakes->traits, claim->traits);
    struct roll *roll = current_roll(namesakes);
    check_traits(namesakes, claim, traits);
    for (;;) {
        spell(namesakes, claim, place);
        size_t number = name_set_add(&namesakes->given, namesakes->text.data);
        if (number == namesakes->bearers.count) {
            *PUSH(namesakes->bearers) = (struct bearer){.traits = traits, .is_anonymous = claim->is_anonymous};
            roll->has_new_names = true;
        }
        struct bearer *bearer = &namesakes->bearers.items[number];
        if (bearer->traits == traits && bearer->file != namesakes->file) {
            bearer->file = namesakes->file;
            bearer->place = place;
            *PUSH(*roll) = (uint32_t)number;
        }
        if (bearer->traits == traits && bearer->place == place)
            return namesakes->given.names.items[number];
        learn_numbering(namesakes, bearer);
    }
}

static void compare_rolls(struct namesakes *namesakes, const struct roll *earlier, const struct roll *current)
{
    size_t in_both = 0;
    for (size_t i = 0; i < earlier->count; i++)
        in_both += namesakes->bearers.items[earlier->items[i]].file == namesakes->file;
    for (size_t i = 0; in_both < earlier->count && in_both < current->count && i < earlier->count; i++) {
        const struct bearer *bearer = &namesakes->bearers.items[earlier->items[i]];
        if (bearer->file == namesakes->file && bearer->is_anonymous)
            learn(namesakes, &namesakes->unlike, WHOLE_RUN, namesakes->given.names.items[earlier->items[i]]);
    }
}

void namesakes_end_file(struct namesakes *namesakes)
{
    const struct roll *current = current_roll(namesakes);
    if (namesakes->is_unsettled) /* the files' lists may differ for that reason alone */
        return;
    for (const struct roll *earlier = namesakes->rolls.items; earlier < current; earlier++) {
        if (earlier->has_new_names)
            compare_rolls(namesakes, earlier, current);
    }
}

void namesakes_begin_file(struct namesakes *namesakes, const char *name)
{
    namesakes->file++;
    namesakes->file_name = name;
    *PUSH(namesakes->rolls) = (struct roll){0};
    replace_text(&namesakes->numbered_example, NULL);
    replace_text(&namesakes->unlike_example, NULL);
}

void namesakes_begin_run(struct namesakes *namesakes)
{
    namesakes->run++;
    name_set_free(&namesakes->given);
    name_set_free(&namesakes->traits);
    for (size_t i = 0; i < namesakes->rolls.count; i++)
        free(namesakes->rolls.items[i].items);
    namesakes->bearers.count = namesakes->rolls.count = 0;
}

void namesakes_begin_reading(struct namesakes *namesakes)
{
    namesakes_begin_run(namesakes);
    namesakes->run = namesakes->file = 0;
    namesakes->is_unsettled = false;
    name_set_free(&namesakes->places);
    namesakes->ordinals.count = 0;
    for (size_t i = 0; i < namesakes->numbering.count; i++)
        namesakes->numbering.items[i].met = 0;
}

void namesakes_free(struct namesakes *namesakes)
{
    namesakes_begin_reading(namesakes);
    name_set_free(&namesakes->shared);
    name_set_free(&namesakes->numbered);
    name_set_free(&namesakes->unlike);
    name_set_free(&namesakes->varied);
    name_set_free(&namesakes->with_settings);
    strings_free(&namesakes->common);
    buffer_free(&namesakes->text);
    buffer_free(&namesakes->key);
    void *owned[] = {namesakes->first_settings.items, namesakes->numbering.items, namesakes->ordinals.items,
                     namesakes->bearers.items,        namesakes->rolls.items,     namesakes->numbered_example,
                     namesakes->unlike_example};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}

#include "model/recipe.h"

#include <json.h>
#include <stddef.h>

#include "base/secrets.h"

#define FIELD(key, type, member)                               \
    {                                                          \
        key, json_type_##type, offsetof(struct recipe, member) \
    }
#define AT(recipe, field, type) ((type *)((char *)(recipe) + (field)->offset))
#define FOR_EACH_FIELD(field) \
    for (const struct recipe_field *(field) = fields; (field) < fields + COUNT_OF(fields); (field)++)

static const struct recipe_field {
    const char *key;
    enum json_type type;
    size_t offset;
} fields[] = {
    FIELD("name", string, name),
    FIELD("command", string, command),
    FIELD("words", array, words),
    FIELD("environment", array, environment),
    FIELD("folder", string, folder),
    FIELD("input", string, input),
    FIELD("setup", string, setup),
    FIELD("prepare", string, prepare),
    FIELD("cleanup", string, cleanup),
    FIELD("param", array, parameters),
    FIELD("shell", boolean, shell),
    FIELD("read-output", boolean, read_output),
    FIELD("results-file", string, results_file),
    FIELD("extract", array, extractions),
    FIELD("ignore-failure", boolean, ignore_failure),
    FIELD("warmup", int, warmups),
    FIELD("repetitions", int, repetitions),
    FIELD("timeout", double, timeout),
    FIELD("cpu", string, cpus),
    FIELD("collector", string, collector),
    FIELD("events", array, events),
    FIELD("group-size", int, group_size),
    FIELD("all-cpus", boolean, system_wide),
    FIELD("energy", boolean, energy),
    FIELD("metric", string, metric),
    FIELD("threshold", double, threshold),
    FIELD("suite", boolean, in_suite),
};

static const char *const role_names[] = {"executable", "library", "named", NULL};

struct recipe recipe_copy(const struct recipe *recipe, char *(*change)(const void *context, const char *text),
                          const void *context)
{
    struct recipe copy = *recipe;
    FOR_EACH_FIELD(field)
    {
        if (field->type == json_type_string && *AT(recipe, field, char *))
            *AT(&copy, field, char *) = change(context, *AT(recipe, field, char *));
        if (field->type != json_type_array)
            continue;
        const struct strings *list = AT(recipe, field, struct strings);
        *AT(&copy, field, struct strings) = (struct strings){0};
        for (size_t i = 0; i < list->count; i++) {
            char *item = change(context, list->items[i]);
            strings_add(AT(&copy, field, struct strings), item);
            free(item);
        }
    }
    return copy;
}

void recipe_copy_lists(struct recipe *recipe)
{
    FOR_EACH_FIELD(field)
    {
        if (field->type != json_type_array)
            continue;
        struct strings *list = AT(recipe, field, struct strings), borrowed = *list;
        *list = (struct strings){0};
        for (size_t i = 0; i < borrowed.count; i++)
            strings_add(list, borrowed.items[i]);
    }
}

void recipe_free_lists(struct recipe *recipe)
{
    FOR_EACH_FIELD(field)
    {
        if (field->type == json_type_array)
            strings_free(AT(recipe, field, struct strings));
    }
}

static char *masked_text(const void *unused, const char *text)
{
    (void)unused;
    return masked(text);
}

struct recipe recipe_masked(const struct recipe *recipe)
{
    struct recipe copy = recipe_copy(recipe, masked_text, NULL);
    strings_free(&copy.words);
    mask_words(&recipe->words, &copy.words); /* an option's value may be a word of its own */
    return copy;
}

void recipe_free(struct recipe *recipe)
{
    FOR_EACH_FIELD(field)
    {
        if (field->type == json_type_string)
            free(*AT(recipe, field, char *));
    }
    recipe_free_lists(recipe);
}

/* NULL for what was not asked for. */
static json_object *field_to_json(const struct recipe *recipe, const struct recipe_field *field)
{
    switch (field->type) {
    case json_type_string:
        return *AT(recipe, field, char *) ? json_object_new_string(*AT(recipe, field, char *)) : NULL;
    case json_type_boolean:
        return *AT(recipe, field, bool) ? json_object_new_boolean(true) : NULL;
    case json_type_int:
        return *AT(recipe, field, int64_t) ? json_object_new_int64(*AT(recipe, field, int64_t)) : NULL;
    case json_type_double:
        return *AT(recipe, field, double) != 0 ? json_object_new_double(*AT(recipe, field, double)) : NULL;
    default: {
        const struct strings *list = AT(recipe, field, struct strings);
        json_object *array = list->count ? json_object_new_array() : NULL;
        for (size_t i = 0; i < list->count; i++)
            json_object_array_add(array, json_object_new_string(list->items[i]));
        return array;
    }
    }
}

static char *take_text(json_object *value)
{
    char *text = xstrdup(json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(value);
    return text;
}

char *recipe_to_json(const struct recipe *recipe)
{
    json_object *object = allocated(json_object_new_object());
    FOR_EACH_FIELD(field)
    {
        json_object *value = field_to_json(recipe, field);
        if (value)
            json_object_object_add(object, field->key, value);
    }
    return take_text(object);
}

/* Never NULL. */
static const char *text_of(json_object *value)
{
    return value ? json_object_get_string(value) : "";
}

struct recipe recipe_from_json(const char *text)
{
    struct recipe recipe = {0};
    json_object *object = json_tokener_parse(text), *value;
    FOR_EACH_FIELD(field)
    {
        if (!json_object_object_get_ex(object, field->key, &value) || !json_object_is_type(value, field->type))
            continue;
        if (field->type == json_type_string)
            *AT(&recipe, field, char *) = xstrdup(text_of(value));
        else if (field->type == json_type_boolean)
            *AT(&recipe, field, bool) = json_object_get_boolean(value);
        else if (field->type == json_type_int)
            *AT(&recipe, field, int64_t) = json_object_get_int64(value);
        else if (field->type == json_type_double)
            *AT(&recipe, field, double) = json_object_get_double(value);
        for (size_t i = 0; field->type == json_type_array && i < json_object_array_length(value); i++)
            strings_add(AT(&recipe, field, struct strings), text_of(json_object_array_get_idx(value, i)));
    }
    json_object_put(object);
    return recipe;
}

char *fingerprint_to_json(const struct fingerprint *fingerprint)
{
    json_object *array = allocated(json_object_new_array());
    for (size_t i = 0; i < fingerprint->count; i++) {
        json_object *file = allocated(json_object_new_object());
        json_object_object_add(file, "role", json_object_new_string(role_names[fingerprint->items[i].role]));
        char *path = masked(fingerprint->items[i].path);
        json_object_object_add(file, "path", json_object_new_string(path));
        free(path);
        json_object_object_add(file, "hash", json_object_new_string(fingerprint->items[i].hash));
        if (fingerprint->items[i].runs_more)
            json_object_object_add(file, "runs_more", json_object_new_boolean(true));
        json_object_array_add(array, file);
    }
    return take_text(array);
}

struct fingerprint fingerprint_from_json(const char *text)
{
    struct fingerprint fingerprint = {0};
    json_object *array = json_tokener_parse(text);
    for (size_t i = 0; json_object_is_type(array, json_type_array) && i < json_object_array_length(array); i++) {
        json_object *file = json_object_array_get_idx(array, i);
        *PUSH(fingerprint) = (struct fingerprinted_file){
            name_index(role_names, text_of(json_object_object_get(file, "role")), FILE_NAMED),
            xstrdup(text_of(json_object_object_get(file, "path"))),
            xstrdup(text_of(json_object_object_get(file, "hash"))),
            json_object_get_boolean(json_object_object_get(file, "runs_more"))};
    }
    json_object_put(array);
    return fingerprint;
}

bool fingerprints_match(const struct fingerprint *a, const struct fingerprint *b)
{
    bool match = a->count && a->count == b->count;
    for (size_t i = 0; match && i < a->count; i++)
        match = same_text(a->items[i].hash, b->items[i].hash);
    return match;
}

bool fingerprint_is_whole(const struct fingerprint *fingerprint)
{
    bool whole = true;
    for (size_t i = 0; i < fingerprint->count; i++)
        whole = whole && !fingerprint->items[i].runs_more;
    return whole;
}

void fingerprint_free(struct fingerprint *fingerprint)
{
    for (size_t i = 0; i < fingerprint->count; i++) {
        free(fingerprint->items[i].path);
        free(fingerprint->items[i].hash);
    }
    free(fingerprint->items);
    *fingerprint = (struct fingerprint){0};
}

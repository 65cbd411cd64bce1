#include "formats/long_list.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"

enum { KEPT_ELEMENTS = 4 };

struct parsed_element {
    size_t index;
    struct json_object *value;
};

struct long_list {
    struct buffer text;
    ARRAY(size_t) starts;
    struct json_tokener *tokener;
    struct parsed_element kept[KEPT_ELEMENTS]; /* the one that was last asked for comes first */
};

static void free_list(struct json_object *array, void *context)
{
    (void)array;
    struct long_list *list = context;
    for (size_t i = 0; i < KEPT_ELEMENTS; i++)
        json_object_put(list->kept[i].value);
    json_tokener_free(list->tokener);
    buffer_free(&list->text);
    free(list->starts.items);
    free(list);
}

static int spell_list(struct json_object *array, struct printbuf *out, int level, int flags)
{
    (void)level, (void)flags;
    const struct long_list *list = json_object_get_userdata(array);
    return printbuf_memappend(out, list->text.data, (int)list->text.length);
}

/* NULL if it is malformed. */
static struct json_object *parse_at(struct long_list *list, size_t start)
{
    json_tokener_reset(list->tokener);
    errno = 0;
    struct json_object *value =
        json_tokener_parse_ex(list->tokener, list->text.data + start, (int)(list->text.length - start));
    /* Short of memory, json-c may report success for a part of the text. */
    return errno == ENOMEM ? allocated(NULL) : value;
}

static bool find_elements(struct long_list *list)
{
    const char *text = list->text.data;
    size_t at = 0;
    do {
        at += 1 + strspn(text + at + 1, JSON_SPACE);
        struct json_object *value = text[at] == '{' ? parse_at(list, at) : NULL;
        if (!value)
            return false;
        json_object_put(value);
        *PUSH(list->starts) = at;
        at += json_tokener_get_parse_end(list->tokener);
        at += strspn(text + at, JSON_SPACE);
    } while (text[at] == ',');
    return text[at] == ']' && at + 1 == list->text.length;
}

struct json_object *long_list_from(struct buffer *text, int depth_limit)
{
    struct long_list *list = xcalloc(1, sizeof *list);
    *list = (struct long_list){*text, .tokener = allocated(json_tokener_new_ex(depth_limit))};
    *text = (struct buffer){0};
    json_tokener_set_flags(list->tokener, JSON_TOKENER_ALLOW_TRAILING_CHARS);
    struct json_object *array = allocated(json_object_new_array());
    json_object_set_serializer(array, spell_list, list, free_list);
    if (find_elements(list))
        return array;
    json_object_put(array);
    return NULL;
}

bool is_long_list(struct json_object *array)
{
    return json_object_get_userdata(array) != NULL;
}

size_t long_list_count(struct json_object *array)
{
    const struct long_list *list = json_object_get_userdata(array);
    return list->starts.count;
}

struct json_object *long_list_element(struct json_object *array, size_t index)
{
    struct long_list *list = json_object_get_userdata(array);
    size_t place = 0;
    while (place + 1 < KEPT_ELEMENTS && list->kept[place].value && list->kept[place].index != index)
        place++;
    struct parsed_element found = list->kept[place];
    if (!found.value || found.index != index) {
        json_object_put(found.value);
        found = (struct parsed_element){index, allocated(parse_at(list, list->starts.items[index]))};
    }
    memmove(list->kept + 1, list->kept, place * sizeof found);
    list->kept[0] = found;
    return found.value;
}

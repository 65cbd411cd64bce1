#include "formats/namesakes.h"

static size_t give_name(struct namesakes *namesakes, const char *name, const char *label)
{
    struct buffer *text = &namesakes->text;
    buffer_set_length(text, 0);
    buffer_add_text(text, name);
    if (label && name_set_find(&namesakes->given, name) != NAME_ABSENT)
        buffer_printf(text, " (%s)", label);
    size_t stem = name_set_find(&namesakes->given, buffer_text(text)), length = text->length;
    while (name_set_find(&namesakes->given, buffer_text(text)) != NAME_ABSENT) {
        buffer_set_length(text, length);
        buffer_printf(text, " #%zu", ++namesakes->copies.items[stem]);
    }
    *PUSH(namesakes->copies) = 1;
    return name_set_add(&namesakes->given, buffer_text(text));
}

const char *namesakes_name(struct namesakes *namesakes, const char *name, const char *identity, const char *label)
{
    size_t number;
    if (identity) {
        buffer_set_length(&namesakes->text, 0);
        buffer_printf(&namesakes->text, "%s\n%s", name, identity);
        size_t owner = name_set_add(&namesakes->owners, namesakes->text.data);
        if (owner == namesakes->names.count)
            *PUSH(namesakes->names) = give_name(namesakes, name, label);
        number = namesakes->names.items[owner];
    } else {
        number = give_name(namesakes, name, label);
    }
    return namesakes->given.names.items[number];
}

void namesakes_free(struct namesakes *namesakes)
{
    name_set_free(&namesakes->given);
    name_set_free(&namesakes->owners);
    free(namesakes->names.items);
    free(namesakes->copies.items);
    buffer_free(&namesakes->text);
    *namesakes = (struct namesakes){0};
}

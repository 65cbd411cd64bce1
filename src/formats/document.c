#include "formats/document.h"

#include <errno.h>
#include <math.h>
#include <sys/param.h>

#include "base/number.h"
#include "formats/long_list.h"
#include "formats/text.h"

#define SIZE_LIMIT ((uint64_t)256 << 20)

enum { DEPTH_LIMIT = 64, MEMBERS_AT_ONCE = 4096 };
/* A long list is parsed twice, which is worth it only in a large document. */
enum { LARGE_DOCUMENT = 8 << 20, LONG_LIST = 64 << 10 };

bool document_starts(const char *text)
{
    text = skip_blanks(text);
    if (*text != '{' && *text != '[')
        return false;
    char next = text[1 + strspn(text + 1, JSON_SPACE)];
    return !next || next == '/' || (*text == '{' ? next == '"' : next == '{' || next == '[');
}

struct extent {
    uint64_t size;
    int depth, members_left; /* an object ends with the comma after that many, unless it is 0 */
    bool in_string, is_escaped, has_ended, goes_on;
};

/* Returns how many of the bytes belong to the document. */
static size_t extend(struct extent *extent, const char *bytes, size_t length)
{
    size_t at = 0;
    while (at < length && !extent->has_ended) {
        char c = bytes[at++];
        if (!c || (extent->in_string && c == '\n')) {
            extent->has_ended = true; /* broken here: json-c will say how */
        } else if (extent->in_string) {
            extent->in_string = c != '"' || extent->is_escaped;
            extent->is_escaped = c == '\\' && !extent->is_escaped;
        } else if (c == '"') {
            extent->in_string = true;
        } else if (c == '{' || c == '[') {
            extent->members_left = c == '[' && !extent->depth ? 0 : extent->members_left;
            extent->has_ended = ++extent->depth > DEPTH_LIMIT;
        } else if (c == '}' || c == ']') {
            extent->has_ended = --extent->depth <= 0;
        } else if (c == ',' && extent->depth == 1 && extent->members_left) {
            extent->has_ended = extent->goes_on = --extent->members_left == 0;
        }
    }
    extent->size += at;
    return at;
}

/* json-c needs many times a document's size, so the limits are checked before it sees any of it. */
static enum document_outcome measure(struct input *input, struct extent *extent, struct error *err)
{
    size_t first_line = input_current_line(input);
    const char *bytes;
    bool ends_a_line = false;
    for (size_t length; !extent->has_ended && extent->size <= SIZE_LIMIT && (length = input_peek(input, &bytes));) {
        length = extend(extent, bytes, length);
        ends_a_line = bytes[length - 1] == '\n';
        input_skip(input, length);
    }
    if (!input_check(input, err))
        return DOCUMENT_REFUSED;
    if (extent->size > SIZE_LIMIT)
        error_set(err, EXIT_BAD_INPUT, "line %zu: the JSON document is over the limit of 256 MiB", first_line);
    else if (extent->depth > DEPTH_LIMIT)
        error_set(err, EXIT_BAD_INPUT, "line %zu: the JSON document is nested deeper than the limit of 64 levels",
                  input_current_line(input));
    else if (!extent->has_ended)
        error_set(err, EXIT_BAD_INPUT, "line %zu: the file is cut off: the JSON document from line %zu does not end",
                  input_current_line(input) - ends_a_line, first_line);
    else
        return DOCUMENT_READ;
    return extent->size > SIZE_LIMIT || extent->depth > DEPTH_LIMIT ? DOCUMENT_REFUSED : DOCUMENT_CUT_OFF;
}

/* Looks for the long lists of a large document, ahead of json-c. */
struct list_search {
    struct extent outside;     /* of the arrays */
    uint64_t passing;          /* bytes that json-c is to read as they are */
    struct json_object *found; /* each under the random name that json-c reads in its place */
};

/* Passes the array that comes next if it is a long list. */
static struct json_object *read_long_list(struct input *input, uint64_t *size)
{
    struct input_place start = input_tell(input);
    struct error ignored; /* json-c will say what is wrong */
    struct extent extent = {0};
    bool is_long = measure(input, &extent, &ignored) == DOCUMENT_READ && extent.size >= LONG_LIST;
    *size = extent.size;
    input_seek(input, start);
    if (!is_long)
        return NULL;
    struct buffer text = {0};
    buffer_reserve(&text, *size);
    const char *bytes;
    for (size_t length; text.length < *size && (length = input_peek(input, &bytes)); input_skip(input, length)) {
        length = MIN(length, *size - text.length);
        buffer_add(&text, bytes, length);
    }
    struct json_object *list = text.length ? long_list_from(&text, DEPTH_LIMIT + 1) : NULL;
    buffer_free(&text);
    if (!list)
        input_seek(input, start);
    return list;
}

/* Decides what json-c reads next: the name of a list, which goes into `name`, or else search->passing bytes. */
static void look_ahead(struct list_search *search, struct input *input, uint64_t *left, struct buffer *name)
{
    const char *bytes;
    size_t length = input_peek(input, &bytes);
    if (*bytes != '[' || search->outside.in_string) {
        const char *bracket = length ? memchr(bytes + 1, '[', length - 1) : NULL;
        search->passing = bracket ? (size_t)(bracket - bytes) : length;
        extend(&search->outside, bytes, search->passing);
        return;
    }
    struct json_object *list = read_long_list(input, &search->passing);
    if (!list)
        return;
    struct uuid uuid = uuid_random();
    json_object_object_add(search->found, uuid.text, list);
    buffer_printf(name, "\"%s\"", uuid.text);
    *left -= MIN(*left, search->passing);
    search->passing = 0;
}

/* Takes the value, and returns it with the lists in place of their names. */
static struct json_object *with_lists(struct json_object *value, struct json_object *lists)
{
    struct json_object *list =
        json_object_is_type(value, json_type_string) ? member(lists, json_object_get_string(value)) : NULL;
    if (list) {
        json_object_put(value);
        return json_object_get(list);
    }
    FOR_EACH_MEMBER (entry, value)
        json_object_object_add(value, entry_key(entry), with_lists(json_object_get(entry_value(entry)), lists));
    return value;
}

/* An extent with a depth starts inside an object. */
static enum document_outcome read_extent(struct input *input, struct extent *extent, struct json_object **document,
                                         struct error *err)
{
    struct input_place start = input_tell(input);
    struct extent before = {.depth = extent->depth};
    *document = NULL;
    enum document_outcome judgement = measure(input, extent, err);
    uint64_t left = extent->size;
    if (judgement != DOCUMENT_READ)
        return judgement;
    input_seek(input, start);
    struct json_tokener *tokener = allocated(json_tokener_new_ex(DEPTH_LIMIT + 1));
    json_tokener_set_flags(tokener, JSON_TOKENER_ALLOW_TRAILING_CHARS);
    if (before.depth)
        json_tokener_parse_ex(tokener, "{", 1);
    enum json_tokener_error state = json_tokener_continue;
    bool is_out_of_memory = false;
    const char *bytes;
    struct buffer name = {0};
    struct list_search search = {.passing = left};
    if (left >= LARGE_DOCUMENT)
        search = (struct list_search){before, .found = allocated(json_object_new_object())};
    while (state == json_tokener_continue && left && input_peek(input, &bytes)) {
        buffer_set_length(&name, 0);
        if (!search.passing)
            look_ahead(&search, input, &left, &name);
        size_t length = input_peek(input, &bytes);
        length = MIN(length, MIN(left, search.passing));
        errno = 0;
        *document = json_tokener_parse_ex(tokener, name.length ? name.data : bytes, (int)(name.length + length));
        /* Short of memory, json-c may report success for a part of the document. */
        is_out_of_memory = errno == ENOMEM;
        state = is_out_of_memory ? json_tokener_success : json_tokener_get_error(tokener);
        left -= length;
        search.passing -= length;
        size_t used = json_tokener_get_parse_end(tokener);
        input_skip(input, used < length ? used : length);
    }
    if (extent->goes_on && state == json_tokener_continue) {
        *document = json_tokener_parse_ex(tokener, "}", 1);
        state = json_tokener_get_error(tokener);
    }
    json_tokener_free(tokener);
    if (search.found)
        *document = with_lists(*document, search.found);
    json_object_put(search.found);
    buffer_free(&name);
    if (*document && !is_out_of_memory)
        return DOCUMENT_READ;
    if (state == json_tokener_success) {
        json_object_put(*document);
        *document = NULL;
        error_set(err, EXIT_SYSTEM, "out of memory for the JSON document");
        return DOCUMENT_REFUSED;
    }
    error_set(err, EXIT_BAD_INPUT, "line %zu: malformed JSON: %s", input_current_line(input),
              state == json_tokener_continue ? "a string is cut off" : json_tokener_error_desc(state));
    return DOCUMENT_MALFORMED;
}

enum document_outcome document_read(struct input *input, struct json_object **document, struct error *err)
{
    return read_extent(input, &(struct extent){0}, document, err);
}

enum document_outcome document_read_part(struct input *input, bool *goes_on, struct json_object **part,
                                         struct error *err)
{
    struct extent extent = {.depth = *goes_on, .members_left = MEMBERS_AT_ONCE};
    enum document_outcome judgement = read_extent(input, &extent, part, err);
    *goes_on = judgement == DOCUMENT_READ && extent.goes_on;
    return judgement;
}

bool is_object(struct json_object *value)
{
    return json_object_is_type(value, json_type_object);
}

bool is_array(struct json_object *value)
{
    return json_object_is_type(value, json_type_array);
}

struct json_object *member(struct json_object *object, const char *key)
{
    return is_object(object) ? json_object_object_get(object, key) : NULL;
}

size_t element_count(struct json_object *array)
{
    return !is_array(array) ? 0 : is_long_list(array) ? long_list_count(array) : json_object_array_length(array);
}

struct json_object *element(struct json_object *array, size_t index)
{
    if (index >= element_count(array))
        return NULL;
    return is_long_list(array) ? long_list_element(array, index) : json_object_array_get_idx(array, index);
}

const char *member_text(struct json_object *object, const char *key)
{
    struct json_object *value = member(object, key);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

double as_number(struct json_object *value)
{
    double number;
    if (json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int))
        return json_object_get_double(value);
    bool is_text = json_object_is_type(value, json_type_string);
    return is_text && parse_number(json_object_get_string(value), &number) ? number : NAN;
}

bool is_numeric(struct json_object *value)
{
    if (json_object_is_type(value, json_type_double) || !isnan(as_number(value)))
        return true;
    const char *text = json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
    text += *text == '+' || *text == '-';
    return !strcasecmp(text, "NaN") || !strcasecmp(text, "INF") || !strcasecmp(text, "Infinity");
}

double member_number(struct json_object *object, const char *key)
{
    return as_number(member(object, key));
}

int64_t as_count(struct json_object *value)
{
    double number = as_number(value);
    return number >= 0 && number < 1e15 ? (int64_t)number : 0;
}

int64_t member_count(struct json_object *object, const char *key)
{
    return as_count(member(object, key));
}

double as_javascript_time(struct json_object *value)
{
    const double year_10000 = 253402300800;
    double seconds = (double)as_count(value) / 1000;
    return seconds < year_10000 ? seconds : 0;
}

bool member_is_true(struct json_object *object, const char *key)
{
    struct json_object *value = member(object, key);
    return json_object_is_type(value, json_type_boolean) && json_object_get_boolean(value);
}

void set_member_text(struct json_object *object, const char *key, const char *text)
{
    json_object_object_add(object, key, allocated(json_object_new_string(text)));
}

void set_member_number(struct json_object *object, const char *key, double value)
{
    json_object_object_add(object, key, allocated(json_object_new_double(value)));
}

bool read_elements(struct import *import, struct json_object *array,
                   bool (*read)(struct import *, struct json_object *, struct error *), struct error *err)
{
    for (size_t i = 0; i < element_count(array); i++) {
        if (!read(import, element(array, i), err))
            return false;
    }
    return true;
}

struct benchmark *benchmark_named_by(struct import *import, struct json_object *object, const char *key,
                                     struct error *err)
{
    const char *name = member_text(object, key);
    if (name)
        return import_distinct_benchmark(import, name, err);
    error_set(err, EXIT_BAD_INPUT, "a result has no \"%s\"", key);
    return NULL;
}

const char *parameter_text(struct json_object *value)
{
    value = member(value, "value") ? member(value, "value") : value;
    return value ? json_object_get_string(value) : "null";
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void spell_parameters(struct buffer *name, struct json_object *parameters)
{
    ARRAY(const char *) keys = {0};
    FOR_EACH_MEMBER (entry, parameters)
        *PUSH(keys) = entry_key(entry);
    if (keys.count)
        qsort(keys.items, keys.count, sizeof *keys.items, compare_keys);
    for (size_t i = 0; i < keys.count; i++)
        buffer_printf(name, " %s=%s", keys.items[i], parameter_text(member(parameters, keys.items[i])));
    free(keys.items);
}

void set_parameters(struct benchmark *benchmark, struct json_object *parameters)
{
    FOR_EACH_MEMBER (entry, parameters)
        benchmark_set_parameter(benchmark, entry_key(entry), parameter_text(entry_value(entry)));
}

static bool check_numeric(const struct benchmark *benchmark, const struct quantity *quantity, struct json_object *value,
                          struct error *err)
{
    return is_numeric(value) || error_input(err, "the %s of '%.200s' is %.80s, not a number", quantity->name,
                                            benchmark->name, value ? json_object_to_json_string(value) : "missing");
}

bool import_json_sample(struct import *import, struct benchmark *benchmark, const struct quantity *quantity,
                        struct json_object *value, uint32_t execution, struct error *err)
{
    return check_numeric(benchmark, quantity, value, err) &&
           import_sample(import, benchmark, quantity, as_number(value), execution, err);
}

bool import_json_summary(struct import *import, struct benchmark *benchmark, const struct quantity *quantity,
                         struct json_object *mean, struct statistics rest, struct error *err)
{
    rest.mean = as_number(mean);
    return check_numeric(benchmark, quantity, mean, err) && import_summary(import, benchmark, quantity, rest, err);
}

bool import_json_samples(struct import *import, struct benchmark *benchmark, const struct quantity *quantity,
                         struct json_object *values, uint32_t execution, struct error *err)
{
    if (!is_array(values))
        return error_input(err, "the %s samples of '%.200s' are not a list", quantity->name, benchmark->name);
    for (size_t i = 0; i < element_count(values); i++) {
        if (!import_json_sample(import, benchmark, quantity, element(values, i), execution, err))
            return false;
    }
    return true;
}

struct statistics summary_from_members(struct json_object *object, const char *count_key)
{
    return (struct statistics){.n = member_count(object, count_key),
                               .stddev = member_number(object, "stddev"),
                               .min = member_number(object, "min"),
                               .median = member_number(object, "median"),
                               .max = member_number(object, "max")};
}

void import_json_facts(struct import *import, struct json_object *object, const char *const *keys)
{
    for (; *keys; keys += 2)
        import_fact(import, keys[1], json_object_get_string(member(object, keys[0])));
}

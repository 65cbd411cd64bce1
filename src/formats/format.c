#include "formats/format.h"

#include "formats/advice.h"
#include "formats/document.h"
#include "formats/log_prefix.h"
#include "formats/text.h"
#include "formats/wrappers.h"

const struct result_format *const result_formats[] = {
    &format_table,
    &format_perf,
    &format_go,
    &format_libtest,
    &format_google_benchmark,
    &format_hyperfine,
    &format_pytest,
    &format_jmh,
    &format_criterion,
    &format_pyperf,
    &format_asv,
    &format_github_action,
    &format_bencher,
    NULL,
};

/* Each costs a scan to its end, which may be the file's. */
enum { MOST_BROKEN_DOCUMENTS = 16 };

struct format_search {
    struct import *import;
    struct input *input;
    struct test_outputs *tests;
    bool was_read[COUNT_OF(result_formats)];
    bool found_any, found_document, is_over;
    bool had_prefixes, had_go_events;
    size_t unknown_document_line;
    int broken_documents;
    bool broken_one_matters;
    struct error broken; /* why the first thing that began like JSON is none */
};

static bool is_wanted(const struct format_search *search, const struct result_format *format)
{
    const char *name = search->import->options->format;
    if (!search->import->sink && format == &format_perf)
        return false; /* the run has counters of its own */
    return name ? strcmp(name, format->name) == 0 : format != &format_table || !search->found_any;
}

void begin_format(struct import *import, const struct result_format *format)
{
    import->source = format->name;
    import->kind = format->measures_processes ? BENCHMARK_PROCESS : BENCHMARK_CASE;
    import->has_local_names = format->has_local_names;
    import_begin_output(import, NULL, NULL);
}

static void note_format(struct format_search *search, const struct result_format *format)
{
    search->found_any = true;
    begin_format(search->import, format);
}

/* NULL if no format knows it. */
static const struct result_format *begin_document(struct format_search *search, struct json_object *document,
                                                  size_t line)
{
    for (size_t i = 0; result_formats[i]; i++) {
        const struct result_format *format = result_formats[i];
        if (!format->read_document || !is_wanted(search, format) || !format->recognises_document(document))
            continue;
        note_format(search, format);
        search->found_document = true;
        return format;
    }
    if (!search->unknown_document_line)
        search->unknown_document_line = line;
    return NULL;
}

static bool read_lines(struct format_search *search, size_t index, struct error *err)
{
    const struct result_format *format = result_formats[index];
    struct input_place place = input_tell(search->input);
    note_format(search, format);
    search->was_read[index] = true;
    search->import->passed_over_text = false;
    input_seek(search->input, (struct input_place){0});
    if (!format->read_lines(search->import, search->input, err) || !input_check(search->input, err))
        return false;
    search->is_over = !format->is_harness && !search->import->passed_over_text;
    input_seek(search->input, place);
    return true;
}

static bool try_line(struct format_search *search, struct error *err)
{
    struct input *input = search->input;
    for (size_t i = 0; result_formats[i]; i++) {
        const struct result_format *format = result_formats[i];
        if (format->read_lines && !search->was_read[i] && is_wanted(search, format) &&
            format->recognises_line(buffer_text(&input->line), input->line_number))
            return read_lines(search, i, err);
    }
    return true;
}

/* A workload may print anything, so what merely begins like JSON is an error only if nothing else is found. */
static bool try_document(struct format_search *search, bool *was_document, struct error *err)
{
    struct input_place start = input_tell(search->input);
    const struct result_format *format = NULL;
    enum document_outcome judgement;
    bool goes_on = false, ok = true;
    do {
        struct json_object *part;
        bool is_first = !goes_on;
        judgement = document_read_part(search->input, &goes_on, &part, err);
        if (part && is_first)
            format = begin_document(search, part, start.line + 1);
        ok = !format || (part && format->read_document(search->import, part, err));
        json_object_put(part);
    } while (ok && goes_on);
    if (!ok)
        return err->status == EXIT_BAD_INPUT &&
               error_prefix(err, "%s JSON from line %zu", format->title, start.line + 1);
    *was_document = judgement == DOCUMENT_READ;
    if (*was_document || judgement == DOCUMENT_REFUSED)
        return *was_document;
    bool matters = judgement == DOCUMENT_CUT_OFF || search->input->line_number > start.line;
    if (!search->broken_documents++ || (matters && !search->broken_one_matters))
        search->broken = *err;
    search->broken_one_matters |= matters;
    input_seek(search->input, start);
    return true;
}

/* github-action-benchmark's data.js is JSON after these words. */
static size_t assignment_length(const char *text)
{
    const char *rest = after_prefix(skip_blanks(text), "window.BENCHMARK_DATA");
    return rest ? (size_t)(rest - text) + strspn(rest, BLANKS "=") : 0;
}

static bool is_perf_object(const char *text)
{
    return after_prefix(text, "{\"") && memmem(text, strcspn(text, "\r\n"), "\"counter-value\"", 15);
}

static bool check_is_text(struct input *input, struct error *err)
{
    const char *head;
    if (!input_peek(input, &head))
        return input_check(input, err) && error_input(err, "line 1: the file is empty");
    if (after_prefix(head, "\xff\xfe") || after_prefix(head, "\xfe\xff"))
        return error_input(err, "line 1: the file is UTF-16; save it as UTF-8, as `iconv -f UTF-16 -t UTF-8` does");
    return true;
}

static bool refuse_unrecognised(const struct format_search *search, struct error *err)
{
    const char *name = search->import->options->format;
    if (name)
        return error_input(err, "line 1: nothing from here to the end is in the format '%s'", name);
    if (search->unknown_document_line)
        return error_input(err, "line %zu: unknown format: this JSON is not the results of a known harness",
                           search->unknown_document_line);
    if (!search->import->sink)
        return error_input(err, "it holds no results in a known format");
    return error_input(err,
                       "line 1: unknown format: from here to the end there are no counts of perf stat, no results "
                       "of a known harness, and no table with a column benchmark. For any other text, use --extract");
}

static bool has_results_after_prefix(const struct format_search *search, const char *text)
{
    struct buffer line = {0};
    buffer_add(&line, text, strcspn(text, "\r\n"));
    clean_line(&line);
    const char *rest = without_log_prefix(line.data, 1);
    bool has_results = rest > line.data && document_starts(rest);
    for (size_t i = 0; rest > line.data && result_formats[i] && !has_results; i++) {
        const struct result_format *format = result_formats[i];
        has_results = format->read_lines && is_wanted(search, format) && format->recognises_line(rest, 1);
    }
    buffer_free(&line);
    return has_results;
}

/* A wrapper is believed only where it holds the first results. The search then starts again, without it. */
static bool try_wrappers(struct format_search *search, const char *next, bool *was_wrapped, struct error *err)
{
    bool has_prefixes = !search->found_any && !search->had_prefixes && has_results_after_prefix(search, next);
    bool has_events = !search->found_any && !search->had_go_events && is_go_event(next);
    *was_wrapped = has_prefixes || has_events;
    if (!*was_wrapped)
        return true;
    search->had_prefixes |= has_prefixes;
    search->had_go_events |= has_events;
    search->unknown_document_line = 0;
    search->broken_documents = 0;
    search->broken_one_matters = false;
    return has_prefixes ? remove_log_prefixes(search->input, search->tests, err) : remove_go_events(search->input, err);
}

static bool scan(struct format_search *search, struct error *err)
{
    struct input *input = search->input;
    bool is_first = true;
    for (const char *next; !search->is_over && input_peek(input, &next);) {
        bool was_wrapped;
        if (!try_wrappers(search, next, &was_wrapped, err))
            return false;
        if (was_wrapped)
            continue;
        if (assignment_length(next)) {
            input_skip(input, assignment_length(next));
            continue;
        }
        /* Only the first may be indented: later ones would be the parts of a broken one. */
        bool was_document = false, may_be_document = is_first || *next == '{' || *next == '[';
        may_be_document &= search->broken_documents < MOST_BROKEN_DOCUMENTS && *next != '\r' && *next != '\n';
        if (may_be_document && document_starts(next) && !is_perf_object(skip_blanks(next)) &&
            !try_document(search, &was_document, err))
            return false;
        if (!was_document && input_next_line(input)) {
            is_first &= !*skip_blanks(buffer_text(&input->line));
            if (!try_line(search, err))
                return false;
        }
    }
    return input_check(input, err);
}

static bool scan_test(struct format_search *search, const struct test_output *test, struct error *err)
{
    struct import *import = search->import;
    struct input input, *whole = search->input;
    input_from_memory(&input, buffer_text(&test->text), test->text.length);
    memset(search->was_read, 0, sizeof search->was_read);
    search->is_over = false;
    search->input = &input;
    import->test = test->name;
    bool ok = scan(search, err) && import_hash_input(import, &input, err);
    import->test = NULL;
    search->input = whole;
    input_close(&input);
    return ok || error_prefix(err, "in the output of '%.200s'", test->name);
}

static bool scan_all(struct format_search *search, struct error *err)
{
    bool ok = scan(search, err);
    for (size_t i = 0; ok && i < search->tests->count; i++)
        ok = scan_test(search, &search->tests->items[i], err);
    if (ok && search->broken_documents &&
        (!search->found_any || (search->found_document && search->broken_one_matters))) {
        *err = search->broken;
        return false;
    }
    return ok;
}

static bool read_results(struct format_search *search, bool has_advice, struct error *err)
{
    struct import *import = search->import;
    uint64_t earlier_results = import->result_count;
    if (!scan_all(search, err))
        return search->had_go_events ? error_prefix(err, "in the text of its events") : false;
    if (!search->found_any && is_wanted(search, &format_table) && !has_advice) {
        begin_format(import, &format_table);
        input_seek(search->input, (struct input_place){0});
        if (!format_table.read_lines(import, search->input, err))
            return false;
    }
    if (!search->found_any && import->result_count == earlier_results)
        return refuse_unrecognised(search, err);
    return import->result_count > earlier_results ||
           error_input(err, "line 1: from here to the end this %s output has no results", import->source);
}

bool read_formats(struct import *import, struct input *input, struct error *err)
{
    struct test_outputs tests = {0};
    struct format_search search = {import, input, .tests = &tests};
    if (!check_is_text(input, err))
        return false;
    const char *advice = advice_for(input);
    bool ok = read_results(&search, advice, err);
    test_outputs_free(&tests);
    if (ok)
        return true;
    return advice && !search.found_any && err->status == EXIT_BAD_INPUT && error_input(err, "line 1: %s", advice);
}

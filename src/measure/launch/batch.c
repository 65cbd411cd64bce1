#include "measure/launch/batch.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "base/number.h"
#include "base/secrets.h"
#include "measure/launch/drain.h"

void batch_add(struct batch *batch, const struct job *job)
{
    job_encode(job, &batch->jobs);
}

const struct job_report *batch_next(struct batch *batch)
{
    struct job_report *report = &batch->report;
    struct buffer *texts[] = {[REPLY_OUTPUT] = &report->output,
                              [REPLY_STDERR] = &report->stderr_tail,
                              [REPLY_PERF_ROWS] = &report->perf_rows,
                              [REPLY_PERF_MESSAGES] = &report->perf_messages,
                              [REPLY_FILES] = &report->files};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (texts[i]->length)
            buffer_set_length(texts[i], 0);
    }
    report->lines.count = 0;
    report->end = NULL;
    while (batch->read_to < batch->replies.length) {
        const struct reply *reply = (const void *)(batch->replies.data + batch->read_to);
        const void *bytes = reply + 1;
        batch->read_to += sizeof *reply + padded(reply->length);
        if (reply->kind == REPLY_RESULT) {
            memcpy(&report->result, bytes, sizeof report->result);
            return report;
        }
        if (reply->kind == REPLY_TOTALS) {
            report->end = bytes;
        } else if (reply->kind == REPLY_LINE) {
            *PUSH(report->lines) = (struct sent_line){bytes, report->end};
            report->end = NULL;
        } else {
            buffer_add(texts[reply->kind], bytes, reply->length);
        }
    }
    return NULL;
}

void batch_free(struct batch *batch)
{
    buffer_free(&batch->jobs);
    buffer_free(&batch->replies);
    buffer_free(&batch->report.output);
    buffer_free(&batch->report.stderr_tail);
    buffer_free(&batch->report.perf_rows);
    buffer_free(&batch->report.perf_messages);
    buffer_free(&batch->report.files);
    free(batch->report.lines.items);
}

static char *masked_tail(const struct buffer *tail)
{
    struct buffer text = {0};
    for (size_t i = 0; i < tail->length; i++) {
        if (tail->data[i] && tail->data[i] != '\r')
            buffer_add_char(&text, tail->data[i]);
    }
    char *safe = masked_output(buffer_text(&text), tail->length == DRAIN_TAIL_BYTES && *tail->data);
    buffer_free(&text);
    return safe;
}

static void add_last_lines(struct buffer *message, const struct buffer *tail)
{
    char *text = masked_tail(tail);
    size_t end = strlen(text);
    while (end && isspace((unsigned char)text[end - 1]))
        end--;
    size_t start = end;
    for (int lines = 0; start && (text[start - 1] != '\n' || ++lines < 15);)
        start--;
    if (start < end)
        buffer_add_text(message, "; it printed:\n  ");
    for (size_t i = start; i < end; i++) {
        buffer_add_char(message, text[i]);
        if (text[i] == '\n')
            buffer_add_text(message, "  ");
    }
    free(text);
}

/* As in `--read-output out.json -- ./bench`. */
static bool may_be_results_file(const struct job *job, int code)
{
    static const char *const endings[] = {".json", ".csv", ".txt", ".log", ".gz", NULL};
    const char *dot = strrchr(job->argv[0], '.');
    return (code == ENOENT || code == EACCES) && job->output == OUTPUT_KEEP &&
           (same_text(job->argv[1], "--") || (dot && name_index(endings, dot, -1) >= 0));
}

static void add_start_failure(struct buffer *message, const struct job *job, int code)
{
    buffer_printf(message, "cannot be started: %s", *job->path ? strerror(code) : "command not found");
    if (code == ENOENT && strpbrk(job->argv[0], " |;>"))
        buffer_add_text(message, " (it is a single word: leave out the quotes, or add --shell)");
    else if (may_be_results_file(job, code))
        buffer_add_text(message, " (if this is the file with the results, write --results-file FILE)");
    else if (code == ENOENT && *job->path && job->folder)
        buffer_add_text(message, " (a revision starts with only its tracked files: --build makes the rest)");
    else if (code == ENOEXEC)
        buffer_add_text(message, " (a script needs a #! line)");
}

bool job_error(const struct job_report *report, const struct job *job, const char *role, const char *command,
               struct error *err)
{
    int code = report->result.code;
    struct buffer message = {0};
    char *safe = masked(command); /* before it is cut */
    buffer_printf(&message, "%s `%.300s` ", role, safe);
    free(safe);
    switch (report->result.end) {
    case JOB_EXITED:
        buffer_printf(&message, "exited with status %d", code);
        break;
    case JOB_KILLED:
        buffer_printf(&message, "was killed by signal %d (SIG%s, %s)", code,
                      sigabbrev_np(code) ? sigabbrev_np(code) : "RT", strsignal(code));
        break;
    case JOB_TIMED_OUT:
        buffer_printf(&message, "timed out after %s", scaled_number(job->timeout, "s").text);
        break;
    case JOB_INTERRUPTED:
        buffer_add_text(&message, "was interrupted");
        break;
    case JOB_NO_INPUT:
        buffer_printf(&message, "cannot read its input %s: %s", job->input, strerror(code));
        break;
    case JOB_NOT_STARTED:
    case JOB_NO_RESOURCES:
        add_start_failure(&message, job, code);
        break;
    }
    add_last_lines(&message, &report->stderr_tail);
    enum job_end end = report->result.end;
    enum exit_status status = end == JOB_NO_INPUT       ? EXIT_BAD_INPUT
                              : end == JOB_NO_RESOURCES ? EXIT_SYSTEM
                                                        : EXIT_WORKLOAD;
    error_set(err, status, "%s", message.data);
    buffer_free(&message);
    return false;
}

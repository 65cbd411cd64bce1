/* error.h: a failure on its way up to the command line, which alone prints it. */
#ifndef BENCHDB_BASE_ERROR_H
#define BENCHDB_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum exit_status {
    EXIT_DONE = 0,
    EXIT_GATE = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_WORKLOAD = 3,
    EXIT_SYSTEM = 4,
    EXIT_CANNOT_JUDGE = 5,
};

struct error {
    enum exit_status status;
    char message[4096]; /* may hold line breaks and users' text; it is made safe when printed */
};

void error_set(struct error *err, enum exit_status status, const char *format, ...) PRINTF_LIKE(3);
/* Puts "CONTEXT: " before the message. */
void error_add_context(struct error *err, const char *format, ...) PRINTF_LIKE(2);

static inline bool error_false(void)
{
    return false;
}

/* Each is false, so that `return error_input(...)` works; as macros, the static analyser knows it too. */
#define error_input(err, ...) (error_set(err, EXIT_BAD_INPUT, __VA_ARGS__), error_false())
#define error_workload(err, ...) (error_set(err, EXIT_WORKLOAD, __VA_ARGS__), error_false())
#define error_system(err, ...) (error_set(err, EXIT_SYSTEM, __VA_ARGS__), error_false())
#define error_prefix(err, ...) (error_add_context(err, __VA_ARGS__), error_false())

#endif

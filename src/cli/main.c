/* Picks the command, and turns how it ended into a message and an exit status. */
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/pipe.h"
#include "cli/command.h"

extern const struct command command_run, command_ab, command_compare, command_list, command_show, command_label,
    command_rm, command_rename, command_import, command_merge, command_export, command_query, command_history,
    command_changes, command_report, command_bisect, command_doctor, command_push, command_pull, command_init;

static const struct command *const commands[] = {
    &command_run,     &command_ab,     &command_compare, &command_list,   &command_show,
    &command_label,   &command_rm,     &command_rename,  &command_import, &command_merge,
    &command_push,    &command_pull,   &command_export,  &command_query,  &command_history,
    &command_changes, &command_report, &command_bisect,  &command_doctor, &command_init,
};

static void print_overview(FILE *out)
{
    fputs("Usage: benchdb COMMAND [OPTION...] [ARGUMENT...]\n"
          "Measure commands, keep the results in one SQLite file, and tell which is faster.\n\nCommands:\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`benchdb COMMAND --help` gives a command's options.\n\nExample:\n"
          "  benchdb run --label before -- ./bench\n"
          "  benchdb run --label after -- ./bench\n"
          "  benchdb compare before after\n"
          "  benchdb ab './old input' './new input'\n",
          out);
}

static bool find_command(const char *name, const struct command **command, struct error *err)
{
    struct strings names = {0};
    for (size_t i = 0; i < COUNT_OF(commands) && !*command; i++) {
        strings_add(&names, commands[i]->name);
        if (strcmp(commands[i]->name, name) == 0)
            *command = commands[i];
    }
    if (!*command && *name == '-')
        error_set(err, EXIT_BAD_INPUT, "'%s' is not a command; options go after it: benchdb COMMAND [OPTION...]", name);
    else if (!*command)
        error_unknown_name(err, "command", name, &names);
    strings_free(&names);
    return *command != NULL;
}

/* `benchdb --db PATH list` is as natural as `benchdb list --db PATH`. */
static void move_command_first(char **words, int count)
{
    int at = 0;
    while (at + 1 < count && (strncmp(words[at], "--db", 4) == 0 || strncmp(words[at], "--format", 8) == 0))
        at += strchr(words[at], '=') ? 1 : 2;
    if (at >= count)
        return;
    char *command = words[at];
    memmove(words + 1, words, at * sizeof *words);
    words[0] = command;
}

static bool dispatch(struct invocation *call, struct error *err)
{
    static char help_option[] = "--help";
    if (call->argc == 0) {
        print_overview(stderr);
        *err = (struct error){.status = EXIT_BAD_INPUT};
        return false;
    }
    move_command_first(call->argv, call->argc);
    const char *word = call->argv[0];
    if (strcmp(word, "--version") == 0 || strcmp(word, "-V") == 0)
        return puts("benchdb " BENCHDB_VERSION), true;
    if (strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        if (call->argc == 1)
            return print_overview(stdout), true;
        call->argv[0] = call->argv[1];
        call->argv[1] = help_option;
    }
    return find_command(call->argv[0], &call->command, err) && call->command->run(call, err);
}

/* A closed pipe is the reader's choice. */
static bool finish_stdout(void)
{
    if ((fflush(stdout) == 0 && !ferror(stdout)) || reader_has_left(STDOUT_FILENO))
        return true;
    notice("cannot write to stdout: %s", strerror(errno));
    return false;
}

static void do_nothing(int number)
{
    (void)number;
}

static volatile sig_atomic_t met_closed_pipe;

static void note_closed_pipe(int number)
{
    (void)number;
    met_closed_pipe = true;
}

int main(int argc, char **argv)
{
    /* Only for the width of text in columns: numbers never follow the locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* A file that outgrows its limit is then a failed write. Unlike SIG_IGN, a handler is not passed on to workloads.
     */
    signal(SIGXFSZ, do_nothing);
    /* SIGPIPE waits until the command has stored its results and cleaned up, and never hides a gate or a failure. */
    bool ignores_sigpipe = signal(SIGPIPE, note_closed_pipe) == SIG_IGN;

    struct invocation call = {.argc = argc - 1, .argv = argv + 1};
    struct error err = {.status = EXIT_SYSTEM};
    bool ok = dispatch(&call, &err);
    enum exit_status status = !ok ? err.status : call.gate_tripped ? EXIT_GATE : EXIT_DONE;
    if (status == EXIT_DONE && call.gate_cannot_judge)
        status = EXIT_CANNOT_JUDGE;
    if (!finish_stdout() && (status <= EXIT_GATE || status == EXIT_CANNOT_JUDGE))
        status = EXIT_SYSTEM;
    if (!ok && *err.message)
        notice("%s", err.message);
    strings_free(&call.operands);
    free(call.side_values.items);
    free(call.given_fields.items);
    free(call.db);
    if (!call.signal && status == EXIT_DONE && met_closed_pipe && !ignores_sigpipe)
        call.signal = SIGPIPE;
    if (call.signal) {
        sigset_t only;
        sigemptyset(&only);
        sigaddset(&only, call.signal);
        signal(call.signal, SIG_DFL);
        sigprocmask(SIG_UNBLOCK, &only, NULL);
        raise(call.signal);
    }
    return (int)status;
}

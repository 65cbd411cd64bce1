#include "cli/hyperfine_flags.h"

#include <unistd.h>

#include "plan/words.h"

const char *hyperfine_flag_advice(const char *option)
{
    static const struct {
        const char *name;
        char letter;
        const char *advice;
    } flags[] = {
        {"--runs", 0, "use -r N"},
        {"--min-runs", 'm', "use -r N, or --for 10s; by itself, `ab` goes on until the verdict is clear"},
        {"--max-runs", 'M', "use -r N, or --max-time 10s with `ab`"},
        {"--setup", 's', "write it out as --setup"},
        {"--prepare", 'p', "write it out as --prepare"},
        {"--cleanup", 'c', "write it out as --cleanup"},
        {"--conclude", 'C', "use --prepare for what happens between executions, and --cleanup after the last"},
        {"--reference", 0, "give that command first: `ab` compares the others with it"},
        {"--reference-name", 0, "give one --name for each side, the first for the reference"},
        {"--command-name", 0, "use --name, once for each side"},
        {"--parameter-scan", 'P', "use --param NAME=1..8"},
        {"--parameter-step-size", 'D', "put the step in the range: --param NAME=0..1:0.25"},
        {"--parameter-list", 'L', "use --param NAME=a,b,c"},
        {"--shell", 'S',
         "there is no shell by default, and --shell with no value means /bin/sh; for another, "
         "measure `bash -c '...'`"},
        {"-N", 'N', "leave it out: there is no shell unless you give --shell"},
        {"--ignore-failure", 0, "--ignore-failure takes no value, and accepts any exit status"},
        {"--style", 0, "leave it out: progress shows only on a terminal, and NO_COLOR=1 turns colour off"},
        {"--sort", 0, "leave it out: three or more sides are ranked, and --all lists them in their order"},
        {"--time-unit", 'u', "leave it out: text picks the unit, and --format json or csv gives seconds"},
        {"--export-json", 0, "use --format json > FILE; `benchdb export samples` has every time"},
        {"--export-csv", 0, "use --format csv > FILE"},
        {"--export-markdown", 0, "use --format markdown > FILE"},
        {"--export-asciidoc", 0, "use --format markdown or csv, and convert that"},
        {"--export-orgmode", 0, "use --format markdown or csv, and convert that"},
        {"--output", 0, "output is discarded, unless you give --show-output or redirect it with --shell"},
        {"--version", 'V', "use `benchdb --version`"},
    };
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (same_text(option, flags[i].name) || (flags[i].letter && option[0] == '-' && option[1] == flags[i].letter))
            return flags[i].advice;
    return NULL;
}

bool is_name_of_shell(const char *word)
{
    static const char *const shells[] = {"none", "default", "sh", "bash", "dash", "zsh", "fish", NULL};
    const char *slash = strrchr(word, '/');
    return name_index(shells, slash ? slash + 1 : word, -1) >= 0;
}

bool refuse_quoted_commands(const struct invocation *call, bool shell, struct error *err)
{
    const struct strings *words = &call->operands;
    if (words->count < 2 || !strchr(words->items[0], ' ') || access(words->items[0], X_OK) == 0)
        return true;
    /* Leading words may set the environment, and a shell's line may be typed in pieces. */
    if (shell ? !strchr(words->items[1], ' ') || !call->operands_before_dashes : is_assignment(words->items[0]))
        return true;
    char *line = join_words(words);
    error_set(err, EXIT_BAD_INPUT, "run measures one command; to compare several: benchdb ab %s%s",
              shell ? "--shell " : "", line);
    free(line);
    return false;
}

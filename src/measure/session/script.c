#include "measure/session/script.h"

#include <ctype.h>

#include "base/path.h"
#include "plan/words.h"

#define OPERATORS "\n|;&()<>`"

/* Each list has a space on both sides of each word. */
static const char shells[] = " sh dash bash ash ksh zsh ";
static const char before_a_command[] = " if then elif else while until do ! { time exec ";
static const char plain_builtins[] = " : echo printf pwd read set shift true false umask ulimit wait kill trap times "
                                     "jobs getopts let shopt disown cd } ";
static const char deciding_builtins[] = " . source eval export unset readonly alias hash exit return break continue "
                                        "test [ [[ command type which for case esac fi done function select local "
                                        "declare typeset pushd popd builtin mapfile readarray coproc ";

struct reader {
    const struct workload *workload;
    const char *at;
    struct script script;
    struct script_command command;
    char *folder;
    bool is_unsure;      /* of all that follows */
    bool is_expanded;    /* the last word depends on the shell */
    bool is_past_a_list; /* earlier commands may have made or removed files */
    bool is_plain_program;
};

static bool is_among(const char *list, const char *word)
{
    char *spaced = xasprintf(" %s ", word);
    bool found = *word && !strchr(word, ' ') && strstr(list, spaced);
    free(spaced);
    return found;
}

bool is_shell(const char *path)
{
    return is_among(shells, basename(path));
}

bool is_builtin(const char *word)
{
    return is_among(plain_builtins, word) || is_among(deciding_builtins, word);
}

const char *find_assignment(const struct strings *assignments, const char *name)
{
    size_t length = strlen(name);
    for (size_t i = assignments->count; i-- > 0;) {
        const char *entry = assignments->items[i];
        if (strncmp(entry, name, length) == 0 && entry[length] == '=')
            return entry + length + 1;
    }
    return NULL;
}

const char *workload_variable(const struct workload *workload, const char *name)
{
    const char *value = find_assignment(&workload->variables, name);
    return value ? value : getenv(name);
}

/* After a $. What is not known stays as it is. */
static void read_variable(struct reader *reader, struct buffer *word)
{
    bool braced = *reader->at == '{';
    size_t length = 0;
    while (isalnum((unsigned char)reader->at[braced + length]) || reader->at[braced + length] == '_')
        length++;
    char *name = xstrndup(reader->at + braced, length);
    const char *value = braced && reader->at[1 + length] != '}' ? NULL : workload_variable(reader->workload, name);
    buffer_add_text(word, value ? value : "$");
    reader->at += value ? length + (braced ? 2 : 0) : 0;
    reader->is_expanded = true;
    reader->is_unsure |= !value && (braced || *reader->at == '(');
    free(name);
}

static char *read_word(struct reader *reader)
{
    struct buffer word = {0};
    const char *home = workload_variable(reader->workload, "HOME");
    reader->is_expanded = *reader->at == '~';
    if (home && strncmp(reader->at, "~/", 2) == 0) {
        buffer_add_text(&word, home);
        reader->at++;
    }
    for (char quote = 0; *reader->at && (quote || !strchr(" \t" OPERATORS, *reader->at));) {
        char c = *reader->at++;
        if (c == quote || (!quote && (c == '\'' || c == '"'))) {
            quote = (char)(quote ? 0 : c);
        } else if (c == '$' && quote != '\'') {
            read_variable(reader, &word);
        } else {
            if (c == '\\' && quote != '\'' && *reader->at)
                c = *reader->at++;
            reader->is_expanded |= strchr("*?[{`\n", c) != NULL;
            buffer_add_char(&word, c);
        }
    }
    return buffer_take(&word);
}

static void free_command(struct script_command *command)
{
    strings_free(&command->words);
    strings_free(&command->assignments);
    free(command->input);
    free(command->folder);
}

static void end_command(struct reader *reader)
{
    struct script_command *command = &reader->command;
    if (command->words.count) {
        const char *program = command->words.items[0];
        command->folder = xstrdup(reader->folder);
        command->is_certain = reader->is_plain_program && !reader->is_unsure;
        reader->is_unsure |= is_among(deciding_builtins, program);
        if (same_text(program, "cd") && command->words.count > 1) {
            free(reader->folder);
            reader->folder = path_from(command->folder, command->words.items[1]);
        }
        *PUSH(reader->script) = *command;
    } else {
        free_command(command);
    }
    *command = (struct script_command){0};
}

static void take_word(struct reader *reader)
{
    struct script_command *command = &reader->command;
    char *word = read_word(reader);
    bool is_descriptor = isdigit((unsigned char)*word) && !word[1] && (*reader->at == '<' || *reader->at == '>');
    if (is_descriptor || !word[strspn(word, "\n")]) {
        /* no word of the command */
    } else if (command->words.count) {
        strings_add(&command->words, word);
    } else if (is_assignment(word)) {
        strings_add(&command->assignments, word);
        reader->is_unsure |= strncmp(word, "PATH=", 5) == 0;
    } else if (is_among(before_a_command, word)) {
        reader->is_unsure |= !same_text(word, "{");
    } else {
        strings_add(&command->words, word);
        reader->is_plain_program =
            !reader->is_expanded && !is_builtin(word) && !(reader->is_past_a_list && strchr(word, '/'));
    }
    free(word);
}

static void take_redirection(struct reader *reader)
{
    size_t length = strspn(reader->at, "<>&|");
    bool is_input = length == 1 && *reader->at == '<';
    reader->is_unsure |= strncmp(reader->at, "<<", 2) == 0;
    reader->at += length;
    reader->at += strspn(reader->at, " \t");
    char *target = read_word(reader);
    if (is_input)
        replace_text(&reader->command.input, target);
    free(target);
}

static void take_operator(struct reader *reader)
{
    char c = *reader->at++;
    bool is_doubled = c == *reader->at && (c == '|' || c == '&');
    reader->at += is_doubled;
    reader->is_unsure |= c == '`' || (c == '(' && (reader->command.words.count || *reader->at == '('));
    reader->command.feeds_pipe = c == '|' && !is_doubled;
    reader->is_past_a_list |= !reader->command.feeds_pipe && c != '(';
    end_command(reader);
    reader->is_unsure |= c == '|' && is_doubled;
}

struct script workload_script(const struct workload *workload)
{
    const struct strings *argv = &workload->argv;
    bool has_script = argv->count > 2 && is_shell(argv->items[0]) && same_text(argv->items[1], "-c");
    struct reader reader = {workload, .at = has_script ? argv->items[2] : ""};
    for (size_t i = 0; !workload->recipe.shell && i < argv->count; i++)
        strings_add(&reader.command.words, argv->items[i]);
    end_command(&reader);
    while (*(reader.at += strspn(reader.at, " \t"))) {
        if (*reader.at == '#')
            reader.at += strcspn(reader.at, "\n");
        else if (*reader.at == '<' || *reader.at == '>' || strncmp(reader.at, "&>", 2) == 0)
            take_redirection(&reader);
        else if (strchr(OPERATORS, *reader.at))
            take_operator(&reader);
        else
            take_word(&reader);
    }
    end_command(&reader);
    free(reader.folder);
    return reader.script;
}

char *script_program(const struct workload *workload, const struct script_command *command)
{
    const char *name = command->words.items[0];
    return strchr(name, '/') ? path_from(command->folder, name) : workload_find_program(workload, name);
}

void script_free(struct script *script)
{
    for (size_t i = 0; i < script->count; i++)
        free_command(&script->items[i]);
    free(script->items);
}

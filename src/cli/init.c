#include <errno.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/path.h"
#include "cli/command.h"
#include "embedded/starter.h"
#include "git/git.h"
#include "plan/suite.h"

#define WORKFLOW ".github/workflows/benchdb.yml"
#define COMMENT_WORKFLOW ".github/workflows/benchdb-comment.yml"
#define UNKNOWN_ACTION "OWNER/benchdb@main"

static void make_folders_of(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(path, 0777); /* a failure shows when the file is opened */
        *slash = '/';
    }
}

static bool write_new_file(const char *root, const char *name, const char *text, const char *advice, struct error *err)
{
    char *path = path_from(root, name);
    make_folders_of(path);
    FILE *out = fopen(path, "wxe");
    bool exists = !out && errno == EEXIST, ok = out && fputs(text, out) >= 0;
    ok = (out && fclose(out) == 0 && ok) || exists || error_system(err, "cannot write %s: %s", path, strerror(errno));
    if (!ok && out)
        unlink(path);
    if (ok)
        printf(exists ? "%s exists, and stays as it is\n" : "wrote %s%s\n", name, advice);
    free(path);
    return ok;
}

/* The remote's default branch, or else the current one. */
static char *main_branch(void)
{
    struct error unused;
    char *remote =
        git_output(NULL, (const char *[]){"symbolic-ref", "--short", "refs/remotes/origin/HEAD", NULL}, &unused);
    char *branch = remote && strchr(remote, '/')
                       ? xstrdup(strchr(remote, '/') + 1)
                       : git_output(NULL, (const char *[]){"symbolic-ref", "--short", "HEAD", NULL}, &unused);
    free(remote);
    return branch ? branch : xstrdup("main");
}

/* Appends the text up to the mark, then the value as a quoted string, and returns the rest. */
static const char *fill_in(struct buffer *out, const char *text, const char *mark, const char *value)
{
    const char *at = strstr(text, mark);
    buffer_add(out, text, (size_t)(at - text));
    escape_json(out, value, strlen(value));
    return at + strlen(mark);
}

static bool run_init(struct invocation *call, struct error *err)
{
    static const struct option_spec specs[] = {
        {"action", 0, OPTION_TEXT, 0, "OWNER/NAME@REF", .help = "Where on GitHub the workflow finds benchdb"},
        {0},
    };
    const char *action = NULL;
    if (!parse_options(call, &(struct option_group){NULL, specs, &action}, 1, err))
        return false;
    char *root = git_work_tree_root(NULL), *branch = main_branch();
    struct buffer workflow = {0}, comment = {0};
    const char *advice = action ? "" : ": replace " UNKNOWN_ACTION " in it";
    action = action ? action : UNKNOWN_ACTION;
    const char *rest = fill_in(&workflow, starter_workflow, "@BRANCH@", branch);
    buffer_add_text(&workflow, fill_in(&workflow, rest, "@ACTION@", action));
    buffer_add_text(&comment, fill_in(&comment, starter_comment, "@ACTION@", action));
    bool ok = write_new_file(root, SUITE_FILE_NAME, starter_suite, ": put your benchmarks in it, and try `benchdb run`",
                             err) &&
              write_new_file(root, WORKFLOW, buffer_text(&workflow), advice, err) &&
              write_new_file(root, COMMENT_WORKFLOW, buffer_text(&comment), advice, err);
    buffer_free(&comment);
    buffer_free(&workflow);
    free(branch);
    free(root);
    return ok;
}

const struct command command_init = {
    .name = "init",
    .usage = "",
    .summary = "Write a starter suite file and a GitHub workflow",
    .details = "Writes " SUITE_FILE_NAME ", " WORKFLOW " and, for pull requests from forks, " COMMENT_WORKFLOW
               ". A file that exists is left "
               "alone.\n\n"
               "Example:\n  benchdb init",
    .run = run_init,
};

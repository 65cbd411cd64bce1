#include "measure/git.h"

#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "measure/capture.h"

char *git_work_tree_root(const char *folder)
{
    char *path = realpath(folder ? folder : ".", NULL);
    for (char *slash; path && (slash = strrchr(path, '/')); *slash = 0) {
        char *marker = xasprintf("%s/.git", path);
        bool found = access(marker, F_OK) == 0;
        free(marker);
        if (found)
            return path;
    }
    free(path);
    return NULL;
}

static struct capture start_git(const char *folder, const char *const *arguments)
{
    ARRAY(const char *) argv = {0};
    const char *const start[] = {"git", "--no-optional-locks", "-C", folder ? folder : "."};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        *PUSH(argv) = start[i];
    do
        *PUSH(argv) = *arguments;
    while (*arguments++);
    struct capture git = capture_start(argv.items);
    free(argv.items);
    return git;
}

static char *take_line(struct buffer *text)
{
    if (text->length && text->data[text->length - 1] == '\n')
        buffer_set_length(text, text->length - 1);
    return buffer_take(text);
}

char *git_output(const char *folder, const char *const *arguments, struct error *err)
{
    struct capture git = start_git(folder, arguments);
    char *output = NULL;
    if (capture_wait(&git)) {
        output = take_line(&git.out);
    } else if (git.start_errno) {
        error_set(err, EXIT_SYSTEM, "cannot run git: %s", strerror(git.start_errno));
    } else {
        char *message = take_line(&git.err);
        error_set(err, EXIT_BAD_INPUT, "git %s failed%s%s", arguments[0], *message ? ": " : "", message);
        free(message);
    }
    capture_free(&git);
    return output;
}

char *git_resolve_commit(const char *folder, const char *revision, struct error *err)
{
    char *peeled = xasprintf("%s^{commit}", revision);
    char *commit = git_output(folder, (const char *[]){"rev-parse", "--verify", "--end-of-options", peeled, NULL}, err);
    free(peeled);
    if (!commit && strstr(err->message, "Needed a single revision"))
        error_set(err, EXIT_BAD_INPUT, "git knows no commit '%s'", revision);
    return commit;
}

static void read_status(char *text, struct git_facts *facts)
{
    for (char *line; (line = strsep(&text, "\n"));) {
        if (strncmp(line, "# branch.oid ", 13) == 0 && line[13] != '(')
            replace_text(&facts->commit, line + 13);
        else if (strncmp(line, "# branch.head ", 14) == 0 && strcmp(line + 14, "(detached)") != 0)
            replace_text(&facts->branch, line + 14);
        else if (*line && *line != '#')
            facts->dirty = true;
    }
}

struct git_facts git_read_facts(const char *folder)
{
    struct git_facts facts = {0};
    char *root = git_work_tree_root(folder);
    if (!root && !getenv("GIT_DIR"))
        return facts;
    free(root);
    struct capture status = start_git(folder, (const char *[]){"status", "--porcelain=v2", "--branch", "--no-renames",
                                                               "--no-ahead-behind", "--untracked-files=no", NULL});
    struct capture time = start_git(folder, (const char *[]){"rev-list", "-1", "--timestamp", "HEAD", "--", NULL});
    if (capture_wait(&status))
        read_status(status.out.data, &facts);
    if (capture_wait(&time))
        facts.commit_time = strtod(buffer_text(&time.out), NULL);
    capture_free(&status);
    capture_free(&time);
    return facts;
}

void git_record_facts(const struct git_facts *facts, struct run_info *info)
{
    replace_text(&info->git_commit, facts->commit);
    replace_text(&info->git_branch, facts->branch);
    info->git_commit_time = facts->commit_time;
    info->git_dirty = !facts->commit ? GIT_DIRT_UNKNOWN : facts->dirty ? GIT_DIRTY : GIT_CLEAN;
}

void git_facts_free(struct git_facts *facts)
{
    free(facts->commit);
    free(facts->branch);
    *facts = (struct git_facts){0};
}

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

static bool run_git(const char *folder, const char *const *arguments, struct capture *git, struct error *err)
{
    *git = start_git(folder, arguments);
    if (capture_wait(git))
        return true;
    if (git->start_errno)
        return error_system(err, "cannot run git: %s", strerror(git->start_errno));
    char *message = take_line(&git->err);
    error_set(err, EXIT_BAD_INPUT, "git: %s", *message ? message : "failed without a message");
    free(message);
    return false;
}

char *git_output(const char *folder, const char *const *arguments, struct error *err)
{
    struct capture git;
    char *output = run_git(folder, arguments, &git, err) ? take_line(&git.out) : NULL;
    capture_free(&git);
    return output;
}

bool git_entries(const char *folder, const char *const *arguments, struct strings *entries, struct error *err)
{
    struct capture git;
    bool ok = run_git(folder, arguments, &git, err);
    for (size_t at = 0; ok && at < git.out.length; at += strlen(git.out.data + at) + 1)
        strings_add(entries, git.out.data + at);
    capture_free(&git);
    return ok;
}

double git_commit_time(const char *folder, const char *commit)
{
    struct error unused;
    char *line = git_output(folder, (const char *[]){"rev-list", "-1", "--timestamp", commit, "--", NULL}, &unused);
    double time = line ? strtod(line, NULL) : 0;
    free(line);
    return time;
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
    if (!root)
        return facts;
    free(root);
    struct capture status = start_git(folder, (const char *[]){"status", "--porcelain=v2", "--branch", "--no-renames",
                                                               "--no-ahead-behind", "--untracked-files=no", NULL});
    facts.commit_time = git_commit_time(folder, "HEAD");
    if (capture_wait(&status))
        read_status(status.out.data, &facts);

    capture_free(&status);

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

#include "git/git.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/capture.h"
#include "base/database_guard.h"
#include "base/memory.h"
#include "base/path.h"
#include "git/branches.h"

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

static struct capture start_git(const char *folder, const char *const *arguments, int input_fd)
{
    ARRAY(const char *) argv = {0};
    const char *const start[] = {"git", "--no-optional-locks", "-C", folder ? folder : "."};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        *PUSH(argv) = start[i];
    do
        *PUSH(argv) = *arguments;
    while (*arguments++);
    struct capture git = capture_start_on(argv.items, input_fd);
    free(argv.items);
    return git;
}

static char *take_line(struct buffer *text)
{
    if (text->length && text->data[text->length - 1] == '\n')
        buffer_set_length(text, text->length - 1);
    return buffer_take(text);
}

static bool wait_for_git(struct capture *git, struct error *err)
{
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
    struct capture git = start_git(folder, arguments, -1);
    char *output = wait_for_git(&git, err) ? take_line(&git.out) : NULL;
    capture_free(&git);
    return output;
}

bool git_entries(const char *folder, const char *const *arguments, struct strings *entries, struct error *err)
{
    struct capture git = start_git(folder, arguments, -1);
    bool ok = wait_for_git(&git, err);
    for (size_t at = 0; ok && at < git.out.length; at += strlen(git.out.data + at) + 1)
        strings_add(entries, git.out.data + at);
    capture_free(&git);
    return ok;
}

bool git_filter(const char *const *arguments, FILE *input, struct buffer *output, struct error *err)
{
    if (fflush(input) != 0 || ferror(input) || fseek(input, 0, SEEK_SET) != 0)
        return error_system(err, "cannot write a temporary file: %s", strerror(errno));
    struct capture git = start_git(NULL, arguments, fileno(input));
    bool ok = wait_for_git(&git, err);
    buffer_free(output);
    *output = git.out;
    git.out = (struct buffer){0};
    capture_free(&git);
    return ok;
}

/* Of the commit and its first parents, `most` at most, how many in a row have its time. */
static int count_same_second(const char *folder, const char *commit, const char *most, double *time)
{
    struct error unused;
    const char *const ask[] = {"rev-list", "--first-parent", "-n", most, "--timestamp", commit, "--", NULL};
    char *lines = git_output(folder, ask, &unused);
    int count = 0;
    *time = lines ? strtod(lines, NULL) : 0;
    for (const char *line = lines; line && *line && strtod(line, NULL) == *time; line = strchr(line + 1, '\n'))
        count++;
    free(lines);
    return count;
}

double git_commit_time(const char *folder, const char *commit)
{
    double time;
    int count = count_same_second(folder, commit, "2", &time);
    if (count == 2)
        count = count_same_second(folder, commit, "1000", &time);
    return count ? time + (count - 1) / 1000.0 : 0;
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

/* An ordinary change is "1", seven more words, and its path. */
static bool is_change_of_database(const char *root, const char *entry)
{
    if (*entry != '1')
        return false;
    for (int word = 0; word < 8 && strchr(entry, ' '); word++)
        entry = strchr(entry, ' ') + 1;
    char *path = path_from(root, entry);
    bool is_database = is_database_file(path);
    free(path);
    return is_database;
}

static void read_status(const char *root, const struct buffer *text, struct git_facts *facts)
{
    for (size_t at = 0; at < text->length; at += strlen(text->data + at) + 1) {
        const char *entry = text->data + at;
        if (strncmp(entry, "# branch.oid ", 13) == 0 && entry[13] != '(')
            replace_text(&facts->commit, entry + 13);
        else if (strncmp(entry, "# branch.head ", 14) == 0 && strcmp(entry + 14, "(detached)") != 0)
            replace_text(&facts->branch, entry + 14);
        else if (*entry != '#' && !facts->dirty)
            facts->dirty = !is_change_of_database(root, entry);
    }
}

static char *as_one_line(const char *text)
{
    struct buffer line = {0};
    while (*text) {
        size_t length = strcspn(text, "\n\t");
        buffer_printf(&line, "%s%.*s", line.length ? " " : "", (int)length, text);
        text += length + strspn(text + length, "\n\t");
    }
    return buffer_take(&line);
}

struct git_facts git_read_facts(const char *folder)
{
    struct git_facts facts = {0};
    char *root = git_work_tree_root(folder);
    if (!root)
        return facts;
    struct capture status = start_git(folder,
                                      (const char *[]){"status", "--porcelain=v2", "-z", "--branch", "--no-renames",
                                                       "--no-ahead-behind", "--untracked-files=no", NULL},
                                      -1);
    facts.commit_time = git_commit_time(folder, "HEAD");
    struct error why;
    if (wait_for_git(&status, &why))
        read_status(root, &status.out, &facts);
    else
        facts.failure = as_one_line(why.message);
    if (facts.commit && !facts.branch)
        facts.branch = git_branch_holding(folder, facts.commit);
    capture_free(&status);
    free(root);
    return facts;
}

void git_record_failure(const struct git_facts *facts, struct run *run)
{
    if (facts->failure)
        run_add_caveat(run, CAVEAT_COMMIT_UNKNOWN, NULL, NULL, "The run has no commit: %s", facts->failure);
}

void git_record_facts(const struct git_facts *facts, struct run *run)
{
    struct run *info = run;
    git_record_failure(facts, run);
    replace_text(&info->git_commit, facts->commit);
    replace_text(&info->git_branch, facts->branch);
    if (facts->commit && !facts->branch)
        info->git_branch = git_branch_holding(NULL, facts->commit);
    info->git_commit_time = facts->commit_time;
    info->git_dirty = !facts->commit ? GIT_DIRT_UNKNOWN : facts->dirty ? GIT_DIRTY : GIT_CLEAN;
}

void git_facts_free(struct git_facts *facts)
{
    free(facts->commit);
    free(facts->branch);
    free(facts->failure);
    *facts = (struct git_facts){0};
}

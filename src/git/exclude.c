#include "git/exclude.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/database_guard.h"
#include "base/files.h"
#include "base/path.h"
#include "git/git.h"

/* A line with "!" counts: the user has decided. */
static bool has_line_for(const char *text, const char *file)
{
    for (const char *line = text; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        line += strspn(line, "!/");
        if (strcspn(line, "\r\n") == strlen(file) && strncmp(line, file, strlen(file)) == 0)
            return true;
    }
    return false;
}

/* What has to be appended to the list at this path. The caller frees it. */
static char *missing_lines(const char *path, const char *name)
{
    struct buffer text = {0}, missing = {0};
    struct error unreadable;
    int fd = open_users_file(path, O_NONBLOCK, &unreadable);
    if (fd >= 0) {
        read_whole_file(fd, &text);
        close(fd);
    }
    bool is_unended = text.length && text.data[text.length - 1] != '\n';
    for (const char *const *suffix = database_suffixes; *suffix; suffix++) {
        char *file = xasprintf("%s%s", name, *suffix);
        if (!has_line_for(buffer_text(&text), file))
            buffer_printf(&missing, "%s/%s\n", is_unended && !missing.length ? "\n" : "", file);
        free(file);
    }
    buffer_free(&text);
    return buffer_take(&missing);
}

static bool append(const char *path, const char *lines, struct error *err)
{
    char *folder = xstrdup(path);
    mkdir(dirname(folder), ACCESSPERMS);
    free(folder);
    FILE *list = fopen(path, "ae");
    if (list)
        fputs(lines, list);
    return (list && fclose(list) == 0) || error_system(err, "cannot write %s: %s", path, strerror(errno));
}

/* Git says where the list is: a linked worktree shares it, and a repository that git refuses is not ours to write. */
static bool add_to_list(const char *root, const char *name, struct error *err)
{
    char *place = git_output(root, (const char *[]){"rev-parse", "--git-path", "info/exclude", NULL}, err);
    if (!place)
        return false;
    char *path = path_from(root, place), *lines = missing_lines(path, name);
    bool ok = !*lines || append(path, lines, err);
    free(lines);
    free(path);
    free(place);
    return ok;
}

static bool is_ignored_or_tracked(const char *root, const char *name)
{
    struct error unused;
    const char *const untracked[] = {"ls-files", "--others", "--exclude-standard", "--", name, NULL};
    char *listed = git_output(root, untracked, &unused);
    bool is_safe = listed && !*listed;
    free(listed);
    return is_safe;
}

bool git_exclude_database(const char *root, const char *name, struct error *err)
{
    /* Usually it is done already, which shows without starting git. */
    char *usual = path_from(root, ".git/info/exclude"), *lines = missing_lines(usual, name);
    bool ok = !*lines || add_to_list(root, name, err) || is_ignored_or_tracked(root, name);
    free(lines);
    free(usual);
    return ok;
}

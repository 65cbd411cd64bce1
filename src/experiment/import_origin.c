#include "experiment/import_origin.h"

#include <string.h>

#include "cli/database.h"

static const char *const decimal_marks[] = {"dot", "comma", NULL};
static const char *const date_orders[] = {"dmy", "mdy", NULL};

#define FIELD(name) offsetof(struct import_settings, name)

static const struct option_spec reading_specs[] = {
    {"from", 0, OPTION_TEXT, FIELD(format), "FORMAT", "Read this format, and do not go by the content", 0, 0, NULL},
    {"one-run", 0, OPTION_FLAG, FIELD(one_run), NULL, "Make all the files one run", 0, 0, NULL},
    {"direction", 0, OPTION_CHOICE, FIELD(direction), "WAY",
     "Which is better, lower or higher, where the file does not tell", 0, 0, direction_choices},
    {"decimal-mark", 0, OPTION_CHOICE, FIELD(decimal_mark), "MARK",
     "A table's decimal mark, dot or comma, if 1.234 could be read two ways", 0, 0, decimal_marks},
    {"date-order", 0, OPTION_CHOICE, FIELD(date_order), "ORDER",
     "A table's order of day and month, dmy or mdy, if 01/02/2024 could be read two ways", 0, 0, date_orders},
    {0},
};

static const struct option_spec run_specs[] = {
    {"label", 0, OPTION_TEXT, FIELD(label), "LABEL", "A name to refer to the run by", 0, 0, NULL},
    {"name", 0, OPTION_TEXT, FIELD(name), "NAME", "The name of the file's one benchmark", 0, 0, NULL},
    {"commit", 0, OPTION_TEXT, FIELD(commit), "COMMIT",
     "The commit that was measured: a hash, or a revision that git knows here", 0, 0, NULL},
    {"branch", 0, OPTION_TEXT, FIELD(branch), "BRANCH", "The branch that was measured", 0, 0, NULL},
    {"machine", 0, OPTION_TEXT, FIELD(machine), "NAME", "The machine that the run was measured on", 0, 0, NULL},
    {"time", 0, OPTION_TEXT, FIELD(time), "DATE", "When the run was measured, as 2024-05-17T09:30Z or Unix seconds", 0,
     0, NULL},
    {"tag", 0, OPTION_LIST, FIELD(tags), "KEY=VALUE", "A fact of your own; may be repeated", 0, 0, NULL},
    {"here", 0, OPTION_FLAG, FIELD(here), NULL, "Take the machine and the commit from this host", 0, 0, NULL},
    {0},
};

static bool is_hash(const char *text)
{
    return !text[strspn(text, "0123456789abcdefABCDEF")];
}

/* A revision that git knows here gets its full hash and its time, which orders the history. */
static bool look_up_commit(const char *revision, struct git_facts *git, struct error *err)
{
    git->commit = git_resolve_commit(NULL, revision, err);
    if (git->commit)
        git->commit_time = git_commit_time(NULL, git->commit);
    return git->commit;
}

/* A hash means the same everywhere, so it may come from another repository. A word such as HEAD does not. */
static bool take_commit(const char *revision, struct git_facts *git, struct error *err)
{
    if (look_up_commit(revision, git, err))
        return true;
    if (!is_hash(revision))
        return error_prefix(err, "--commit %s is not a hash, and cannot be looked up", revision);
    git->commit = xstrdup(revision);
    struct git_facts here = git_read_facts(NULL);
    if (here.failure)
        notice("commit %s is stored without its time: %s", revision, here.failure);
    git_facts_free(&here);
    return true;
}

static bool check_settings(struct import_settings *settings, struct error *err)
{
    const char *const texts[][2] = {{"name", settings->name},
                                    {"commit", settings->commit},
                                    {"branch", settings->branch},
                                    {"machine", settings->machine}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (texts[i][1] && !*texts[i][1])
            return error_input(err, "--%s is empty", texts[i][0]);
    }
    settings->options = (struct import_options){
        .format = settings->format,
        .name = settings->name,
        .direction = settings->direction < 0 ? DIRECTION_NONE : (enum direction)settings->direction,
        .decimal_mark = (char)(settings->decimal_mark < 0 ? '\0' : ".,"[settings->decimal_mark]),
        .date_order = (enum date_order)(settings->date_order + 1),
    };
    if (settings->time && !parse_date(settings->time, settings->options.date_order, &settings->seconds, err))
        return error_prefix(err, "--time");
    return (!settings->format || import_check_format(settings->format, err)) &&
           (!settings->label || check_label(settings->label, err)) && check_tags(&settings->tags, err);
}

static bool find_origin(struct import_settings *settings, struct error *err)
{
    if (settings->commit && !take_commit(settings->commit, &settings->git, err))
        return false;
    if (!settings->commit && settings->here)
        settings->git = git_read_facts(NULL);
    if (settings->git.failure)
        notice("--here finds no commit: %s", settings->git.failure);
    if (settings->branch)
        replace_text(&settings->git.branch, settings->branch);
    if (settings->here)
        settings->host = host_read();
    settings->machine_name =
        settings->here ? host_machine_name(&settings->host, settings->machine) : xstrdup(settings->machine);
    return true;
}

bool import_settings_parse(struct import_settings *settings, struct invocation *call, struct error *err)
{
    *settings = (struct import_settings){.direction = -1, .decimal_mark = -1, .date_order = -1};
    const struct option_group groups[] = {{"Reading:", reading_specs, settings},
                                          {"About the run (these replace what the file says):", run_specs, settings}};
    return parse_options(call, groups, COUNT_OF(groups), err) && check_settings(settings, err) &&
           find_origin(settings, err);
}

void import_settings_free(struct import_settings *settings)
{
    free(settings->machine_name);
    git_facts_free(&settings->git);
    host_free(&settings->host);
    strings_free(&settings->tags);
}

void import_settings_apply(const struct import_settings *settings, struct run *run, bool is_only_run)
{
    struct run_info *info = run_info(run);
    struct git_facts from_file = {0};
    const struct git_facts *git = &settings->git;
    if (!git->commit && info->git_commit && info->git_commit_time == 0 && is_only_run) {
        struct error unknown;
        char *root = git_work_tree_root(NULL);
        if (root && look_up_commit(info->git_commit, &from_file, &unknown))
            info->git_commit_time = from_file.commit_time;
        free(root);
        git_facts_free(&from_file);
    }
    if (git->commit && (!info->git_commit || strcmp(info->git_commit, git->commit) != 0)) {
        replace_text(&info->git_commit, git->commit);
        replace_text(&info->git_branch, NULL);
        info->git_commit_time = git->commit_time;
        info->git_dirty = settings->commit ? GIT_DIRT_UNKNOWN : git->dirty ? GIT_DIRTY : GIT_CLEAN;
    }
    if (!info->git_commit)
        git_record_failure(git, run);
    if (git->branch)
        replace_text(&info->git_branch, git->branch);
    if (settings->machine_name)
        replace_text(&info->machine, settings->machine_name);
    if (settings->here)
        host_record_facts(&settings->host, run);
    if (settings->label)
        replace_text(&info->label, settings->label);
    if (settings->time)
        info->time = settings->seconds;
    apply_tags(run, &settings->tags);
}

char *import_settings_describe(const struct import_settings *settings)
{
    const char *texts[] = {settings->label, settings->name, settings->git.commit, settings->git.branch,
                           settings->machine_name};
    struct buffer text = {0};
    buffer_printf(&text, "%a %d %d %d", settings->seconds, settings->direction, settings->decimal_mark,
                  settings->date_order);
    for (size_t i = 0; i < COUNT_OF(texts) + settings->tags.count; i++) {
        const char *part = i < COUNT_OF(texts) ? texts[i] : settings->tags.items[i - COUNT_OF(texts)];
        buffer_printf(&text, " %zu:%s", part ? strlen(part) : 0, part ? part : "");
    }
    return buffer_take(&text);
}

#include "measure/session/replay.h"

bool replayed_setup_varies(const struct side *side, size_t index)
{
    return side->originals && side->originals[index]->parameters.count &&
           !same_text(side->recipes[index].setup, side->recipes->setup);
}

void name_as_original(struct benchmark *process, const struct side *side, size_t index)
{
    const struct benchmark *original = side->originals[index];
    struct recipe *recipe = process->recipe;
    const struct recipe *was = original->recipe;
    replace_text((char **)&recipe->name, was->name);
    replace_text((char **)&recipe->command, was->command);
    replace_text((char **)&recipe->folder, was->folder);
    replace_text((char **)&recipe->input, was->input);
    for (size_t i = 0; i < was->words.count; i++)
        replace_text(&recipe->words.items[i], was->words.items[i]);
    for (size_t i = 0; i < original->parameters.count; i++)
        benchmark_set_parameter(process, original->parameters.items[i].key, original->parameters.items[i].value);

    struct run *run = process->run;
    replace_text(&run->command, side->recipe_count == 1 ? was->command : original->run->command);
    run_set_fact(run, "rerun_of", original->run->uuid.text);
    static const char *const facts[] = {"shell", "input", "pinned_cpus", "setup", "prepare", "executable"};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (pairs_find(&original->run->facts, facts[i]))
            run_set_fact(run, facts[i], pairs_find(&original->run->facts, facts[i]));
}

/* By content, since a kept executable and its libraries go by other paths. */
static const struct fingerprinted_file *first_missing(const struct fingerprint *wanted, const struct fingerprint *from,
                                                      bool code_only)
{
    for (size_t i = 0; i < wanted->count; i++) {
        bool found = code_only && wanted->items[i].role == FILE_NAMED;
        for (size_t k = 0; !found && k < from->count; k++)
            found = same_text(wanted->items[i].hash, from->items[k].hash);
        if (!found)
            return &wanted->items[i];
    }
    return NULL;
}

bool check_replayed_files(const struct benchmark *original, const struct fingerprint *now, struct error *err)
{
    const struct fingerprinted_file *lost = first_missing(&original->fingerprint, now, false);
    const struct fingerprinted_file *file = lost ? lost : first_missing(now, &original->fingerprint, true);
    return !file || error_input(err, "`%s` would not use the same %s as in run %lld", original->recipe->command,
                                file->path, (long long)original->run->id);
}

/* revision_advice.h: the options that make `ab` measure two runs' commits. */
#ifndef BENCHDB_EXPERIMENT_REVISION_ADVICE_H
#define BENCHDB_EXPERIMENT_REVISION_ADVICE_H

#include "base/buffer.h"
#include "experiment/matched_commands.h"

/* Stands in a line where `run` was not told how its program was built, and makes the shell ask. */
#define UNKNOWN_BUILD "\"${BUILD:?set it to your build command}\""

/* Adds --revs and --build. False unless each worktree would get every file as its run had it. */
bool add_revisions(struct buffer *line, struct matched_commands *commands);

#endif

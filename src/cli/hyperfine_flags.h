/* hyperfine_flags.h: what to type instead of hyperfine's flags. */
#ifndef BENCHDB_CLI_HYPERFINE_FLAGS_H
#define BENCHDB_CLI_HYPERFINE_FLAGS_H

#include "cli/command.h"

/* NULL unless this option, such as "--runs" or "-N", is one of hyperfine's that benchdb spells another way. */
const char *hyperfine_flag_advice(const char *option);
/* What hyperfine's --shell takes, which here would be a command to measure. */
bool is_name_of_shell(const char *word);
/* Refuses `run 'a x' 'b y'`, which would give the one command the other as an argument. */
bool refuse_quoted_commands(const struct invocation *call, bool shell, struct error *err);

#endif

/* surveying.h: the options and the first step that `history`, `changes` and `report` share. */
#ifndef BENCHDB_SURVEYING_H
#define BENCHDB_SURVEYING_H

#include "cli/command.h"
#include "history/annotated.h"
#include "store/history.h"

struct survey_options {
    struct history_filter filter; /* the command frees its tags */
    const char *since, *until;
    double threshold;
};

/* Sets the defaults and parses these options beside the command's own. The operand, if any, is the benchmark. */
bool parse_survey_options(struct invocation *call, struct survey_options *options, struct option_group own,
                          struct error *err);

/* Reads and analyses the series that the options select. Release the survey with survey_free even on failure. */
bool take_survey(struct store *store, const struct survey_options *options, struct survey *survey, struct error *err);

/* Whether each series that the options select has the changes that it would have without them. */
bool survey_is_of_whole_series(const struct survey_options *options);

/* Says so on stderr if the options left nothing to show. */
void notice_if_empty(const struct survey *survey);

#endif

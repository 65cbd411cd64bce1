/* matched_commands.h: the commands that both sides of a comparison ran, from which a line of advice is made. */
#ifndef BENCHDB_EXPERIMENT_MATCHED_COMMANDS_H
#define BENCHDB_EXPERIMENT_MATCHED_COMMANDS_H

#include "experiment/outside_code.h"
#include "experiment/receipt.h"
#include "model/comparison.h"

struct matched_commands {
    ARRAY(const struct benchmark *) processes[SIDE_COUNT];
    const struct run *runs[SIDE_COUNT];
    const struct recipe *first[SIDE_COUNT];
    struct receipt receipts[SIDE_COUNT]; /* without a document where the run is not the user's own */
    char *folder;                        /* where they ran, in this work tree */
    struct surroundings surroundings;
};

#endif

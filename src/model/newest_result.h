/* newest_result.h: what a series' newest run holds beside its median. */
#ifndef BENCHDB_MODEL_NEWEST_RESULT_H
#define BENCHDB_MODEL_NEWEST_RESULT_H

#include "model/run.h"

struct newest_result {
    ARRAY(double) values; /* none if the source gave a summary, or if they were not read */
    struct pairs parameters;
};

#endif

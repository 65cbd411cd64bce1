/* extract.h: values from any text, by the user's 'METRIC[:UNIT]=REGEX'. */
#ifndef BENCHDB_FORMATS_EXTRACT_H
#define BENCHDB_FORMATS_EXTRACT_H

#include "formats/input.h"
#include "model/sink.h"

struct import;

/* Fails, as bad input, on the first that is malformed. */
bool check_extractions(const struct strings *extractions, struct error *err);
/* Each match of the options' extractions is a sample of the benchmark; the first metric is its primary one, unless it
 * has one. Fails if one of them finds nothing. */
bool extract_values(struct import *import, struct input *input, struct benchmark *benchmark, struct error *err);

#endif

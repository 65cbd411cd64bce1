/* rescue.h: saves measurements that the database would not take. */
#ifndef BENCHDB_OUTPUT_RESCUE_H
#define BENCHDB_OUTPUT_RESCUE_H

#include "model/sink.h"

/* After a measuring sink has failed: saves what it measured in a file that `import` takes, or failing that prints it
 * on stdout, and adds where it went to err. */
void rescue_measurements(const struct sink *sink, struct error *err);

#endif

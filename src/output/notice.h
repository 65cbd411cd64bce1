/* notice.h: messages for the user. */
#ifndef BENCHDB_OUTPUT_NOTICE_H
#define BENCHDB_OUTPUT_NOTICE_H

#include "base/error.h"

/* Prints "benchdb: MESSAGE" on stderr. Users' text is safe in it. */
void notice(const char *format, ...) PRINTF_LIKE(1);

#endif

/* event_order.h: which events, and which of an event's changes, people see first. */
#ifndef BENCHDB_HISTORY_EVENT_ORDER_H
#define BENCHDB_HISTORY_EVENT_ORDER_H

#include "history/events.h"

/* Sorts the events and their changes, numbers them anew, and marks the changes that stand out. */
void order_events(struct annotated_history *annotated);

#endif

#include "model/function_changes.h"

const char *function_verdict_name(enum function_verdict verdict)
{
    static const char *const names[] = {"worse", "better", "moved", "same", "inconclusive"};
    return names[verdict];
}

void function_changes_free(struct function_changes *changes)
{
    if (!changes)
        return;
    for (size_t i = 0; i < changes->list.count; i++) {
        free(changes->list.items[i].function);
        free(changes->list.items[i].object);
        free(changes->list.items[i].moved_with);
    }
    free(changes->list.items);
    free(changes->benchmark);
    free(changes->unit);
    free(changes);
}

/* Event expressions: whatever is accepted parses to itself again, and each of its events can be encoded. */
#include <string.h>

#include "measure/collect/encode.h"
#include "plan/plan.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void encode_all(const struct event_expression *expression)
{
    static char name[] = "cpu", folder[] = "/nonexistent";
    struct pmu core = {name, folder, PERF_TYPE_RAW, .is_core = true};
    struct pmus pmus = {{&core, 1, 1}, 1};
    for (size_t i = 0; i < expression->items.count; i++) {
        const struct event_item *item = &expression->items.items[i];
        for (size_t e = 0; e < item->events.count; e++) {
            struct encoded_event encoded = encode_event(&pmus, item, &item->events.items[e]);
            encoded_event_free(&encoded);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = xstrndup((const char *)data, size);
    struct plan plan;
    struct error err;
    if (plan_make(&plan, text, size % 3, &err)) {
        struct event_expression again;
        if (!event_expression_parse(plan.expression.text, &again, &err) ||
            strcmp(again.text, plan.expression.text) != 0)
            abort();
        encode_all(&again);
        event_expression_free(&again);
    }
    plan_free(&plan);
    free(text);
    return 0;
}

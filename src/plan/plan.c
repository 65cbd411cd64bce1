#include "plan/plan.h"

#include "base/buffer.h"

bool plan_make(struct plan *plan, const char *events, size_t group_size, struct error *err)
{
    *plan = (struct plan){0};
    if (!event_expression_parse(events, &plan->expression, err))
        return false;
    size_t total = plan->expression.items.count;
    size_t step = group_size ? group_size : total;
    for (size_t first = 0; first < total; first += step) {
        struct event_group group = {.items = &plan->expression.items.items[first]};
        struct buffer text = {0};
        for (; group.count < step && first + group.count < total; group.count++)
            buffer_printf(&text, "%s%s", group.count ? "," : "", group.items[group.count].text);
        group.text = buffer_take(&text);
        *PUSH(plan->groups) = group;
    }
    return true;
}

void plan_free(struct plan *plan)
{
    for (size_t i = 0; i < plan->groups.count; i++)
        free(plan->groups.items[i].text);
    free(plan->groups.items);
    event_expression_free(&plan->expression);
}

const char *plan_design(const struct plan *plan, int64_t repetitions)
{
    if (plan->groups.count > 1)
        return repetitions > 1 ? "grouped_repeated_separate_executions" : "grouped_point_estimates_separate_executions";
    return repetitions > 1 ? "repeated" : "point_estimate";
}

#include "model/metric.h"

#include <string.h>

#include "base/memory.h"

const struct metric metric_wall_time = {"wall-time", "s", DIRECTION_LOWER};
const struct metric metric_user_time = {"user-time", "s", DIRECTION_LOWER};
const struct metric metric_system_time = {"system-time", "s", DIRECTION_LOWER};
const struct metric metric_max_rss = {"max-rss", "B", DIRECTION_LOWER};

const char *const direction_choices[] = {"lower", "higher", NULL};
static const char *const direction_names[] = {"lower", "higher", "none"};

const char *direction_name(enum direction direction)
{
    return direction_names[direction];
}

bool direction_parse(const char *name, enum direction *direction)
{
    for (size_t i = 0; i < COUNT_OF(direction_names); i++) {
        if (strcasecmp(name, direction_names[i]) == 0) {
            *direction = (enum direction)i;
            return true;
        }
    }
    return false;
}

bool metric_is_variant(const char *name, const char *bare)
{
    size_t length = strlen(bare);
    if (!length || strncmp(name, bare, length) != 0)
        return false;
    const char *rest = name + length;
    if (*rest == ':')
        rest++;
    else if (*rest && bare[length - 1] != '/')
        return false;
    return !rest[strspn(rest, "ukhGHIpPSDWebRX")];
}

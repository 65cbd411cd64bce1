#include "measure/collect/permission.h"

#include <unistd.h>

#include "base/files.h"

/* Above this, Debian's and Ubuntu's kernels refuse every counter. */
enum { USER_MODE_LEVEL = 2 };

struct permissions permissions_here(void)
{
    char *setting = read_small_file("/proc/sys/kernel/perf_event_paranoid");
    char *status = read_small_file("/proc/self/status");
    struct permissions permissions = {setting ? strtol(setting, NULL, 10) : 0, geteuid() == 0,
                                      (status && strstr(status, "Seccomp:\t2")) || access("/.dockerenv", F_OK) == 0 ||
                                          access("/run/.containerenv", F_OK) == 0};
    free(setting);
    free(status);
    return permissions;
}

char *permission_advice(struct permissions permissions, bool system_wide)
{
    long level = permissions.paranoid;
    int enough = system_wide || level == 1 ? 0 : level > USER_MODE_LEVEL ? USER_MODE_LEVEL : 1;
    struct buffer advice = {0};
    if (permissions.is_confined)
        buffer_add_text(&advice, "a container needs `docker run --cap-add PERFMON`; ");
    if (level <= 0 || (permissions.is_root && level <= USER_MODE_LEVEL)) {
        buffer_printf(&advice, "kernel.perf_event_paranoid is not the cause%s",
                      permissions.is_confined ? ""
                                              : "; a sandbox or a security module must allow perf_event_open, as "
                                                "`docker run --cap-add PERFMON` does");
        return buffer_take(&advice);
    }
    buffer_printf(&advice, "kernel.perf_event_paranoid is %ld%s; %srun `sudo sysctl kernel.perf_event_paranoid=%d`",
                  level, level > USER_MODE_LEVEL ? ", which allows no counter at all" : "",
                  permissions.is_confined ? "on the host, " : "", enough);
    if (enough == USER_MODE_LEVEL)
        buffer_add_text(&advice, ", or =1 to count the kernel's work too");
    return buffer_take(&advice);
}

char *user_mode_advice(struct permissions permissions)
{
    if (permissions.paranoid <= USER_MODE_LEVEL)
        permissions.paranoid = 0; /* no more in the way than that */
    return permission_advice(permissions, false);
}

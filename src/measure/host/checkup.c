#include "measure/host/checkup.h"

#include <string.h>
#include <unistd.h>

#include "base/capture.h"
#include "base/files.h"
#include "measure/collect/collector.h"
#include "measure/collect/perf_tool.h"
#include "measure/collect/permission.h"
#include "measure/host/activity.h"
#include "measure/host/host.h"

#define WATCH_MICROSECONDS 250000
#define NO_PMU "in a VM, expose the PMU (QEMU: -cpu host) or use a bare-metal instance"

static void add(struct checkup *checkup, const char *name, enum health health, const char *finding, const char *fix)
{
    *PUSH(checkup->checks) = (struct check){name, health, xstrdup(finding), health == HEALTH_OK ? NULL : xstrdup(fix)};
}

struct capability {
    const char *name, *events;
    bool system_wide;
    enum health without; /* how much it matters */
    const char *if_absent;
};

static const struct capability capabilities[] = {
    {"software events", "task-clock,page-faults,context-switches", false, HEALTH_WARNING,
     "use a kernel with CONFIG_PERF_EVENTS"},
    {"hardware events", "cycles,instructions,branches,branch-misses,cache-references,cache-misses", false,
     HEALTH_WARNING, NO_PMU},
    {"kernel mode", "page-faults:k", false, HEALTH_NOTE, NULL},
    {"system-wide (-a)", "cpu-clock", true, HEALTH_NOTE, NULL},
    {"energy", "power/energy-pkg/", true, HEALTH_NOTE, "on bare metal: sudo modprobe rapl"},
    {"tracepoints", "sched:sched_switch", false, HEALTH_NOTE,
     "sudo mount -t tracefs nodev /sys/kernel/tracing, and run as root"},
};

static void check_capability(struct checkup *checkup, const struct capability *capability)
{
    struct plan plan;
    struct collector collector = {0};
    struct error unknown;
    struct buffer counted = {0}, lacking = {0};
    bool known =
        plan_make(&plan, capability->events, 0, &unknown) &&
        collector_open(&collector, &plan,
                       &(struct recipe){.collector = native_collector.name, .system_wide = capability->system_wide},
                       &unknown);
    for (size_t i = 0; known && i < collector.sets[0].rows.count; i++) {
        const struct counter_row *row = &collector.sets[0].rows.items[i];
        struct buffer *list = row->counters ? &counted : &lacking;
        buffer_printf(list, "%s%s", list->length ? ", " : "", row->name);
    }
    char *advice = permission_advice(permissions_here(), capability->system_wide);
    if (counted.length && lacking.length)
        buffer_printf(&counted, "; not %s", lacking.data);
    if (counted.length)
        add(checkup, capability->name, HEALTH_OK, counted.data, NULL);
    else if (collector.denied.count)
        add(checkup, capability->name, capability->without, "not permitted", advice);
    else
        add(checkup, capability->name, capability->without, "not available", capability->if_absent);
    free(advice);
    buffer_free(&counted);
    buffer_free(&lacking);
    collector_free(&collector);
    plan_free(&plan);
}

static void check_perf(struct checkup *checkup)
{
    struct capture perf = capture_start((const char *[]){perf_program(), "--version", NULL});
    bool works = capture_wait(&perf) && perf.out.length;
    if (works)
        buffer_set_length(&perf.out, strcspn(perf.out.data, "\n"));
    add(checkup, "perf", works ? HEALTH_OK : HEALTH_NOTE,
        works ? perf.out.data : "cannot be run; only vendors' event names need it", "sudo apt-get install linux-perf");
    capture_free(&perf);
}

/* A setting of the kernel's that adds noise when its file starts with `bad`. Not every machine has each. */
static const struct {
    const char *name, *path, *bad, *finding, *fix;
    enum health health;
} switches[] = {
    {"turbo", "/sys/devices/system/cpu/intel_pstate/no_turbo", "0", "on: the clock speed follows the temperature",
     "echo 1 | sudo tee /sys/devices/system/cpu/intel_pstate/no_turbo", HEALTH_WARNING},
    {"turbo", "/sys/devices/system/cpu/cpufreq/boost", "1", "on: the clock speed follows the temperature",
     "echo 0 | sudo tee /sys/devices/system/cpu/cpufreq/boost", HEALTH_WARNING},
    {"SMT", "/sys/devices/system/cpu/smt/active", "1", "on: two threads share each core",
     "echo off | sudo tee /sys/devices/system/cpu/smt/control", HEALTH_NOTE},
    {"NMI watchdog", "/proc/sys/kernel/nmi_watchdog", "1", "on: it holds one hardware counter",
     "sudo sysctl kernel.nmi_watchdog=0", HEALTH_NOTE},
};

static void check_switches(struct checkup *checkup)
{
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        const char *path = switches[i].path;
        char *value = strncmp(path, "/sys/", 5) == 0 ? read_small_file("%s%s", sysfs_root(), path + 4)
                                                     : read_small_file("%s", path);
        bool bad = value && strcmp(value, switches[i].bad) == 0;
        if (value)
            add(checkup, switches[i].name, bad ? switches[i].health : HEALTH_OK, bad ? switches[i].finding : "off",
                switches[i].fix);
        free(value);
    }
}

static void check_noise(struct checkup *checkup, const struct host *host)
{
    if (host->governor)
        add(checkup, "governor", strcmp(host->governor, "performance") == 0 ? HEALTH_OK : HEALTH_WARNING,
            host->governor, "echo performance | sudo tee /sys/devices/system/cpu/cpu*/cpufreq/scaling_governor");
    check_switches(checkup);
    add(checkup, "virtualisation", strcmp(host->virtualisation, "none") == 0 ? HEALTH_OK : HEALTH_NOTE,
        host->virtualisation, "other guests add drift; `benchdb ab` cancels it");
    struct pmus pmus = pmus_read();
    if (pmus.core_count > 1)
        add(checkup, "hybrid CPU", HEALTH_WARNING, "its kinds of core differ in speed",
            "keep to one kind with --cpu LIST");
    pmus_free(&pmus);

    struct activity start = activity_now();
    usleep(WATCH_MICROSECONDS);
    double share = activity_share_since(&start, 0);
    char *finding = xasprintf("other programs use %.0f%% of the CPUs", share * 100);
    add(checkup, "load", share > BUSY_SHARE / 3 ? HEALTH_WARNING : HEALTH_OK, finding, "stop them; `top` shows which");
    free(finding);
}

struct checkup checkup_run(void)
{
    struct checkup checkup = {0};
    struct host host = host_read();
    char *machine = host_machine_name(&host, NULL);
    add(&checkup, "machine", HEALTH_OK, machine, NULL);
    add(&checkup, "kernel", HEALTH_OK, host.kernel, NULL);
    char *paranoid = read_small_file("/proc/sys/kernel/perf_event_paranoid");
    if (paranoid)
        add(&checkup, "perf_event_paranoid", HEALTH_OK, paranoid, NULL);
    for (size_t i = 0; i < COUNT_OF(capabilities); i++)
        check_capability(&checkup, &capabilities[i]);
    check_perf(&checkup);
    check_noise(&checkup, &host);
    free(paranoid);
    free(machine);
    host_free(&host);
    return checkup;
}

void checkup_free(struct checkup *checkup)
{
    for (size_t i = 0; i < checkup->checks.count; i++) {
        free(checkup->checks.items[i].finding);
        free(checkup->checks.items[i].fix);
    }
    free(checkup->checks.items);
}

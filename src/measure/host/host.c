#include "measure/host/host.h"

#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "base/files.h"
#include "measure/collect/pmu.h"

/* The value of the first "key : value" line, with single spaces. */
static char *cpuinfo_field(const char *cpuinfo, const char *key)
{
    const char *at = strstr(cpuinfo, key);
    at = at ? strchr(at, ':') : NULL;
    if (!at)
        return NULL;
    struct buffer value = {0};
    while (*(at += strspn(at, ": \t")) && *at != '\n') {
        int length = (int)strcspn(at, " \t\n");
        buffer_printf(&value, "%s%.*s", value.length ? " " : "", length, at);
        at += length;
    }
    return buffer_take(&value);
}

static char *read_cpu_model(const char *architecture)
{
    char *cpuinfo = read_small_file("/proc/cpuinfo");
    const char *text = cpuinfo ? cpuinfo : "";
    char *model = cpuinfo_field(text, "\nmodel name");
    char *maker = cpuinfo_field(text, "\nCPU implementer"), *part = cpuinfo_field(text, "\nCPU part");
    if (!model)
        model = maker && part ? xasprintf("Arm CPU %s:%s", maker, part) : xstrdup(architecture);
    free(maker);
    free(part);
    free(cpuinfo);
    return model;
}

static char *read_virtualisation(void)
{
#ifdef __x86_64__
    unsigned int highest, words[4] = {0};
    __cpuid(1, highest, words[0], words[1], words[2]);
    if (!(words[1] >> 31))
        return xstrdup("none");
    __cpuid(0x40000000, highest, words[0], words[1], words[2]);
    char *signature = xstrdup((const char *)words);
    const char *unknown = "vm";
#else
    char *signature = read_small_file("/sys/hypervisor/type");
    if (!signature)
        signature = read_small_file("/sys/class/dmi/id/product_name");
    if (!signature)
        signature = read_small_file("/proc/device-tree/compatible");
    const char *unknown = "none";
#endif
    static const char *const known[][2] = {
        {"KVM", "kvm"},  {"Microsoft", "hyper-v"}, {"VMware", "vmware"}, {"xen", "xen"},  {"VBox", "virtualbox"},
        {"TCG", "qemu"}, {"QEMU", "qemu"},         {"virt", "vm"},       {"large", "vm"}, {"Compute Engine", "kvm"}};
    const char *name = NULL;
    for (size_t i = 0; signature && !name && i < COUNT_OF(known); i++)
        name = strcasestr(signature, known[i][0]) ? known[i][1] : NULL;
    free(signature);
    return xstrdup(name ? name : unknown);
}

static char *read_turbo(void)
{
    char *forbidden = read_small_file("%s/devices/system/cpu/intel_pstate/no_turbo", sysfs_root());
    char *allowed = read_small_file("%s/devices/system/cpu/cpufreq/boost", sysfs_root());
    bool on = forbidden ? *forbidden == '0' : allowed && *allowed == '1';
    char *turbo = forbidden || allowed ? xstrdup(on ? "on" : "off") : NULL;
    free(forbidden);
    free(allowed);
    return turbo;
}

struct host host_read(void)
{
    struct utsname system = {0};
    uname(&system);
    double load;
    return (struct host){
        .cpu = read_cpu_model(system.machine),
        .cpu_count = xasprintf("%ld", sysconf(_SC_NPROCESSORS_ONLN)),
        .architecture = xstrdup(system.machine),
        .virtualisation = read_virtualisation(),
        .kernel = xstrdup(system.release),
        .hostname = xstrdup(system.nodename),
        .governor = read_small_file("%s/devices/system/cpu/cpu0/cpufreq/scaling_governor", sysfs_root()),
        .turbo = read_turbo(),
        .load = getloadavg(&load, 1) == 1 ? xasprintf("%.2f", load) : NULL,
    };
}

void host_free(struct host *host)
{
    char *texts[] = {host->cpu,    host->cpu_count, host->architecture, host->virtualisation,
                     host->kernel, host->hostname,  host->governor,     host->turbo,
                     host->load};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
}

const char *chosen_machine_name(const char *given, const char *otherwise)
{
    const char *chosen = given ? given : getenv("BENCHDB_MACHINE");
    return chosen && *chosen ? chosen : otherwise;
}

char *host_machine_name(const struct host *host, const char *given)
{
    const char *chosen = chosen_machine_name(given, NULL);
    if (chosen)
        return xstrdup(chosen);
    bool is_virtual = strcmp(host->virtualisation, "none") != 0;
    return xasprintf("%s, %s CPU%s%s%s", host->cpu, host->cpu_count, strcmp(host->cpu_count, "1") == 0 ? "" : "s",
                     is_virtual ? ", " : "", is_virtual ? host->virtualisation : "");
}

void host_record_facts(const struct host *host, struct run *run)
{
    const char *const facts[][2] = {
        {"cpu", host->cpu},           {"cpu_count", host->cpu_count}, {"architecture", host->architecture},
        {"kernel", host->kernel},     {"hostname", host->hostname},   {"virtualisation", host->virtualisation},
        {"governor", host->governor}, {"turbo", host->turbo},         {"load", host->load}};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        if (facts[i][1])
            run_set_fact(run, facts[i][0], facts[i][1]);
    }
}

#include "cli/command.h"
#include "output/checkup.h"

static bool run_doctor(struct invocation *call, struct error *err)
{
    if (!parse_options(call, NULL, 0, err))
        return false;
    struct checkup checkup = checkup_run();
    print_checkup(&checkup, call->format);
    checkup_free(&checkup);
    return true;
}

const struct command command_doctor = {
    .name = "doctor",
    .usage = "",
    .summary = "Say what this machine can count and what makes it noisy",
    .details = "It changes nothing, and prints the command that fixes each finding.\n\nExample:\n  benchdb doctor",
    .run = run_doctor,
};

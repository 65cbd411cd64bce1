/* report_profiles.h: the report's flame graphs. assets/report_profile.js reads the data written here. */
#ifndef BENCHDB_OUTPUT_REPORT_PROFILES_H
#define BENCHDB_OUTPUT_REPORT_PROFILES_H

#include "output/json.h"
#include "output/report.h"

/* The members "functionChanges", "newestProfiles" and "profiles" of the object that is open. */
void write_report_profiles(struct json *json, const struct report *report);

#endif

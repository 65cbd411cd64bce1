#include "measure/profile/elfutils.h"

#include <dlfcn.h>
#include <stdlib.h>

struct elfutils elfutils;

static bool missing(struct error *err)
{
    return error_system(err, "--profile needs libdw, from the package libdw1 or elfutils-libs: %s", dlerror());
}

bool elfutils_load(struct error *err)
{
    /* Some distributions set this for everyone, and libdw would download debug files while samples wait. */
    unsetenv("DEBUGINFOD_URLS");
    void *library = dlopen("libdw.so.1", RTLD_NOW);
    if (!library)
        return missing(err);
#define FIND(name)                                           \
    if (!(*(void **)&elfutils.name = dlsym(library, #name))) \
        return missing(err);
    ELFUTILS_FUNCTIONS(FIND)
#undef FIND
    return true;
}

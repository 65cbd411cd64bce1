#include "measure/session/fingerprint.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/capture.h"
#include "base/database_guard.h"
#include "base/files.h"
#include "base/path.h"
#include "measure/session/script.h"

#define HUGE_FILE ((off_t)256 << 20)

void file_memo_clear(struct file_memo *memo)
{
    name_set_free(&memo->questions);
    strings_free(&memo->answers);
}

/* Read and not mapped: a mapped file that is cut short meanwhile would end benchdb. */
char *hash_file(const char *place)
{
    struct error unreadable;
    struct stat status;
    int fd =
        stat(place, &status) == 0 && S_ISREG(status.st_mode) ? open_users_file(place, O_NONBLOCK, &unreadable) : -1;
    if (fd < 0)
        return xstrdup("");
    if (status.st_size == 0 || status.st_size > HUGE_FILE) {
        close(fd);
        return xasprintf("%lld@%lld.%09ld", (long long)status.st_size,
                         status.st_size ? (long long)status.st_mtim.tv_sec : 0,
                         status.st_size ? status.st_mtim.tv_nsec : 0);
    }
    XXH3_state_t *state = allocated(XXH3_createState());
    XXH3_128bits_reset(state);
    char chunk[1 << 16];
    for (ssize_t got; (got = read(fd, chunk, sizeof chunk)) > 0;)
        XXH3_128bits_update(state, chunk, got);
    close(fd);
    XXH128_hash_t hash = XXH3_128bits_digest(state);
    XXH3_freeState(state);
    return xasprintf("%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

/* The start of an ELF file's first segment of this type, with a NUL after it. Empty if it has none. */
static struct buffer read_segment(const char *place, uint32_t type, size_t most)
{
    struct error unreadable;
    struct buffer content = {0};
    int fd = open_users_file(place, O_NONBLOCK, &unreadable);
    ElfW(Ehdr) file;
    ElfW(Phdr) segment;
    bool is_elf = pread(fd, &file, sizeof file, 0) == sizeof file && memcmp(file.e_ident, ELFMAG, SELFMAG) == 0 &&
                  file.e_phentsize == sizeof segment;
    for (size_t i = 0; is_elf && !content.length && i < file.e_phnum; i++) {
        if (pread(fd, &segment, sizeof segment, (off_t)(file.e_phoff + i * sizeof segment)) != sizeof segment ||
            segment.p_type != type)
            continue;
        size_t size = segment.p_filesz < most ? segment.p_filesz : most;
        ssize_t got = pread(fd, buffer_reserve(&content, size), size, (off_t)segment.p_offset);
        buffer_set_length(&content, got > 0 ? got : 0);
    }
    if (fd >= 0)
        close(fd);
    return content;
}

/* A static program imports nothing. These are left of the C library's and Go's ways to start another. */
static bool holds_a_way_to_start(const char *place)
{
    static const char *const marks[] = {"/bin/sh", "fork/exec", "execve"};
    struct error unreadable;
    struct buffer content = {0};
    int fd = open_users_file(place, O_NONBLOCK, &unreadable);
    bool holds = fd < 0 || !read_whole_file(fd, &content);
    for (size_t i = 0; !holds && i < COUNT_OF(marks); i++)
        holds = memmem(content.data, content.length, marks[i], strlen(marks[i]));
    if (fd >= 0)
        close(fd);
    buffer_free(&content);
    return holds;
}

static bool has_segment(const char *place, uint32_t type)
{
    struct buffer start = read_segment(place, type, 1);
    bool has = start.length;
    buffer_free(&start);
    return has;
}

/* A script does, and a program whose first segment, where its imports are named, asks for a way to. */
static bool may_run_more(const char *place)
{
    static const char *const ways[] = {"dlopen", "execv", "execve", "execvp",      "execl",
                                       "execlp", "popen", "system", "posix_spawn", "posix_spawnp"};
    struct buffer start = read_segment(place, PT_LOAD, (size_t)1 << 20);
    bool may = !start.length;
    for (size_t i = 0; !may && i < COUNT_OF(ways); i++)
        may = memmem(start.data, start.length, ways[i], strlen(ways[i]) + 1);
    buffer_free(&start);
    return may || (!has_segment(place, PT_INTERP) && !strstr(basename(place), ".so") && holds_a_way_to_start(place));
}

static bool is_systems(const char *path)
{
    return strncmp(path, "/lib", 4) == 0 || strncmp(path, "/bin/", 5) == 0 || strncmp(path, "/usr/lib", 8) == 0 ||
           strncmp(path, "/usr/bin/", 9) == 0;
}

/* What the dynamic linker says that it would load, which runs none of the program. */
static char *list_libraries(const struct workload *workload, const char *path, const char *place)
{
    bool is_redirected = getenv("LD_LIBRARY_PATH") || getenv("LD_PRELOAD");
    for (size_t i = 0; i < workload->variables.count; i++)
        is_redirected |= strncmp(workload->variables.items[i], "LD_", 3) == 0;
    if (!is_redirected && is_systems(path))
        return xstrdup("");
    struct buffer named = read_segment(place, PT_INTERP, PATH_MAX);
    char *interpreter = buffer_take(&named);
    if (!*interpreter)
        return interpreter;
    struct strings argv = {0};
    const char *const start[] = {"env", "-C", workload->side->folder ? workload->side->folder : "."}, *const end[] = {
                                                                                                          interpreter,
                                                                                                          "--list",
                                                                                                          path};
    for (size_t i = 0; i < 6 + workload->variables.count; i++)
        strings_add(&argv, i < 3                               ? start[i]
                           : i - 3 < workload->variables.count ? workload->variables.items[i - 3]
                                                               : end[i - 3 - workload->variables.count]);
    struct capture linker = capture_start((const char *const *)argv.items);
    capture_wait(&linker);
    char *list = buffer_take(&linker.out);
    capture_free(&linker);
    strings_free(&argv);
    free(interpreter);
    return list;
}

struct fingerprinting {
    const struct workload *workload;
    struct file_memo *memo;
    struct fingerprint found;
};

enum question { ASK_HASH, ASK_LIBRARIES, ASK_RUNS_MORE };

static const char *recall(const struct fingerprinting *search, const char *path, enum question asked)
{
    const struct workload *workload = search->workload;
    struct file_memo *memo = search->memo;
    char *place = path_from(workload->side->folder, path);
    struct buffer question = {0};
    buffer_printf(&question, "%d %s", asked, place);
    for (size_t i = 0; asked == ASK_LIBRARIES && i < workload->variables.count; i++)
        buffer_printf(&question, "\n%s", workload->variables.items[i]);
    size_t number = name_set_add(&memo->questions, question.data);
    if (number == memo->answers.count) {
        char *answer = asked == ASK_LIBRARIES ? list_libraries(workload, path, place)
                       : asked == ASK_HASH    ? hash_file(place)
                                              : xstrdup(may_run_more(place) ? "yes" : "");
        strings_add(&memo->answers, answer);
        free(answer);
    }
    buffer_free(&question);
    free(place);
    return memo->answers.items[number];
}

static bool add_file(struct fingerprinting *search, enum file_role role, const char *path)
{
    const char *folder = search->workload->side->folder, *hash = *path ? recall(search, path, ASK_HASH) : "";
    bool runs_more = *hash && role != FILE_NAMED && *recall(search, path, ASK_RUNS_MORE);
    if (folder && is_below(folder, path) && path[strlen(folder)])
        path += strlen(folder) + 1;
    for (size_t i = 0; i < search->found.count; i++)
        if (same_text(search->found.items[i].path, path))
            return false;
    if (*hash)
        *PUSH(search->found) = (struct fingerprinted_file){role, xstrdup(path), xstrdup(hash), runs_more};
    return *hash;
}

/* Each line is "[NAME => ]PATH (ADDRESS)". */
static void add_executable(struct fingerprinting *search, const char *path)
{
    struct strings lines = {0};
    if (add_file(search, FILE_EXECUTABLE, path))
        strings_split(&lines, recall(search, path, ASK_LIBRARIES), '\n');
    for (size_t i = 0; i < lines.count; i++) {
        char *arrow = strstr(lines.items[i], " => "), *address = strstr(lines.items[i], " (0x");
        char *library = arrow ? arrow + 4 : lines.items[i] + strspn(lines.items[i], "\t");
        if (!address)
            continue;
        *address = '\0';
        if (!is_systems(library))
            add_file(search, FILE_LIBRARY, library);
    }
    strings_free(&lines);
}

static void add_named(struct fingerprinting *search, const char *folder, const char *word)
{
    char *path = path_from(folder, word);
    if (!add_file(search, FILE_NAMED, path) && strchr(word, '=') && strlen(word) < PATH_MAX)
        add_named(search, folder, strchr(word, '=') + 1);
    free(path);
}

static void add_command(struct fingerprinting *search, const struct script_command *command)
{
    size_t first = search->found.count;
    char *path = script_program(search->workload, command);
    add_executable(search, path);
    /* A system's program may be an interpreter whose imports are all in a library. */
    if (search->found.count > first)
        search->found.items[first].runs_more |= is_systems(path) && command->words.count > 1;
    free(path);
    for (size_t i = 1; i < command->words.count; i++)
        add_named(search, command->folder, command->words.items[i]);
    for (size_t i = 0; i < command->assignments.count; i++)
        add_named(search, command->folder, command->assignments.items[i]);
    if (command->input)
        add_named(search, command->folder, command->input);
}

struct fingerprint take_fingerprint(const struct workload *workload, struct file_memo *memo)
{
    const struct recipe *recipe = &workload->recipe;
    struct fingerprinting search = {workload, .memo = memo};
    struct script script = workload_script(workload);
    for (size_t i = 0; i < script.count; i++)
        add_command(&search, &script.items[i]);
    script_free(&script);
    if (recipe->input) { /* which is opened before the folder is entered */
        char *input = realpath(recipe->input, NULL);
        add_file(&search, FILE_NAMED, input && workload->side->folder ? input : recipe->input);
        free(input);
    }
    return search.found;
}

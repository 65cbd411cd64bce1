#include "measure/session/fingerprint.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/capture.h"
#include "base/database_guard.h"
#include "base/path.h"

#define HUGE_FILE ((off_t)256 << 20)

void file_memo_clear(struct file_memo *memo)
{
    name_set_free(&memo->questions);
    strings_free(&memo->answers);
}

/* Empty unless it is a regular file that can be read. */
static char *hash_file(const char *place)
{
    struct error unreadable;
    struct stat status;
    int fd =
        stat(place, &status) == 0 && S_ISREG(status.st_mode) ? open_users_file(place, O_NONBLOCK, &unreadable) : -1;
    if (fd < 0)
        return xstrdup("");
    bool is_read = status.st_size > 0 && status.st_size <= HUGE_FILE;
    void *content = is_read ? mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fd, 0) : MAP_FAILED;
    close(fd);
    if (content == MAP_FAILED)
        return xasprintf("%lld@%lld.%09ld", (long long)status.st_size,
                         status.st_size ? (long long)status.st_mtim.tv_sec : 0,
                         status.st_size ? status.st_mtim.tv_nsec : 0);
    XXH128_hash_t hash = XXH3_128bits(content, status.st_size);
    munmap(content, status.st_size);
    return xasprintf("%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

/* The dynamic linker that an executable asks for. Empty for a static one, or a script. */
static void read_interpreter(const char *place, char name[PATH_MAX])
{
    struct error unreadable;
    int fd = open_users_file(place, O_NONBLOCK, &unreadable);
    ElfW(Ehdr) file;
    ElfW(Phdr) segment;
    bool is_elf = pread(fd, &file, sizeof file, 0) == sizeof file && memcmp(file.e_ident, ELFMAG, SELFMAG) == 0 &&
                  file.e_phentsize == sizeof segment;
    for (size_t i = 0; is_elf && i < file.e_phnum; i++) {
        if (pread(fd, &segment, sizeof segment, (off_t)(file.e_phoff + i * sizeof segment)) == sizeof segment &&
            segment.p_type == PT_INTERP && pread(fd, name, PATH_MAX - 1, (off_t)segment.p_offset) > 0)
            break;
    }
    if (fd >= 0)
        close(fd);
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
    char interpreter[PATH_MAX] = "";
    if (is_redirected || !is_systems(path))
        read_interpreter(place, interpreter);
    if (!*interpreter)
        return xstrdup("");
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
    return list;
}

struct fingerprinting {
    const struct workload *workload;
    struct file_memo *memo;
    struct fingerprint found;
};

static const char *recall(const struct fingerprinting *search, const char *path, bool libraries)
{
    const struct workload *workload = search->workload;
    struct file_memo *memo = search->memo;
    char *place = path_from(workload->side->folder, path);
    struct buffer question = {0};
    buffer_printf(&question, "%d %s", libraries, place);
    for (size_t i = 0; libraries && i < workload->variables.count; i++)
        buffer_printf(&question, "\n%s", workload->variables.items[i]);
    size_t number = name_set_add(&memo->questions, question.data);
    if (number == memo->answers.count) {
        char *answer = libraries ? list_libraries(workload, path, place) : hash_file(place);
        strings_add(&memo->answers, answer);
        free(answer);
    }
    buffer_free(&question);
    free(place);
    return memo->answers.items[number];
}

static bool add_file(struct fingerprinting *search, enum file_role role, const char *path)
{
    const char *folder = search->workload->side->folder, *hash = *path ? recall(search, path, false) : "";
    if (folder && strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/')
        path += strlen(folder) + 1;
    for (size_t i = 0; i < search->found.count; i++)
        if (same_text(search->found.items[i].path, path))
            return false;
    if (*hash)
        *PUSH(search->found) = (struct fingerprinted_file){role, xstrdup(path), xstrdup(hash)};
    return *hash;
}

/* Each line is "[NAME => ]PATH (ADDRESS)". */
static void add_executable(struct fingerprinting *search, const char *path)
{
    struct strings lines = {0};
    if (add_file(search, FILE_EXECUTABLE, path))
        strings_split(&lines, recall(search, path, true), '\n');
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

static void add_named(struct fingerprinting *search, const char *word)
{
    if (!add_file(search, FILE_NAMED, word) && strchr(word, '='))
        add_file(search, FILE_NAMED, strchr(word, '=') + 1);
}

/* Only the shell knows what a script means. Its plain words will do, but for where it sends its output. */
static void add_words_of_script(struct fingerprinting *search, const char *script)
{
    static const char breaks[] = " \t\n'\"|;&()<>`";
    bool starts_command = true;
    for (const char *at = script; *at;) {
        size_t gap = strspn(at, breaks), length = strcspn(at + gap, breaks);
        char *word = xstrndup(at + gap, length);
        starts_command |= strcspn(at, "\n|;&(`") < gap;
        if (starts_command && !strchr(word, '=')) {
            char *path = workload_find_program(search->workload, word);
            add_executable(search, path);
            free(path);
            starts_command = false;
        } else if (!memchr(at, '>', gap)) {
            add_named(search, word);
        }
        free(word);
        at += gap + length;
    }
}

struct fingerprint take_fingerprint(const struct workload *workload, struct file_memo *memo)
{
    const struct recipe *recipe = &workload->recipe;
    struct fingerprinting search = {workload, .memo = memo};
    if (recipe->shell)
        add_words_of_script(&search, recipe->command);
    else
        add_executable(&search, workload->path);
    for (size_t i = 1; i < recipe->words.count; i++)
        add_named(&search, recipe->words.items[i]);
    if (recipe->input) { /* which is opened before the folder is entered */
        char *input = realpath(recipe->input, NULL);
        add_file(&search, FILE_NAMED, input && workload->side->folder ? input : recipe->input);
        free(input);
    }
    return search.found;
}

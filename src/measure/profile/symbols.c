#include "measure/profile/symbols.h"

#include <string.h>

#include "base/buffer.h"

/* From libiberty's demangle.h, which cannot be included: it declares an xcalloc and the like of its own. */
typedef void demangle_callback(const char *text, size_t length, void *context);
int cplus_demangle_v3_callback(const char *mangled, int options, demangle_callback *callback, void *context);
int rust_demangle_callback(const char *mangled, int options, demangle_callback *callback, void *context);

static int by_start_and_rank(const void *left, const void *right)
{
    const struct symbol *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return a->rank != b->rank ? (a->rank < b->rank ? -1 : 1) : strcmp(b->raw, a->raw);
}

void symbols_sort(struct symbols *symbols)
{
    if (symbols->list.count)
        qsort(symbols->list.items, symbols->list.count, sizeof *symbols->list.items, by_start_and_rank);
}

struct symbol *symbols_find(const struct symbols *symbols, uint64_t address)
{
    size_t low = 0, high = symbols->list.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (symbols->list.items[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low && address < symbols->list.items[low - 1].end ? &symbols->list.items[low - 1] : NULL;
}

void symbols_free(struct symbols *symbols)
{
    for (size_t i = 0; i < symbols->list.count; i++) {
        free(symbols->list.items[i].name);
        free(symbols->list.items[i].source);
    }
    free(symbols->list.items);
    *symbols = (struct symbols){0};
}

/* Only known ones, since the names of Go's functions have dots too. */
static bool is_compiler_suffix(const char *word)
{
    static const char *const suffixes[] = {"cold", "isra",   "constprop",   "part",   "lto_priv", "localalias", "clone",
                                           "llvm", "__uniq", "specialized", "__part", "argelim",  "argprom"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (strcmp(word, suffixes[i]) == 0)
            return true;
    }
    return *word && !word[strspn(word, "0123456789")];
}

static void add_piece(const char *text, size_t length, void *name)
{
    buffer_add(name, text, length);
}

char *function_name(const char *symbol)
{
    char *bare = xstrndup(symbol, strcspn(symbol, "@"));
    for (char *dot; (dot = strrchr(bare, '.')) && dot != bare && is_compiler_suffix(dot + 1);)
        *dot = '\0';
    /* Rust's older names are valid C++ ones as well. */
    __typeof__(rust_demangle_callback) *demanglers[] = {rust_demangle_callback, cplus_demangle_v3_callback};
    for (size_t i = 0; i < COUNT_OF(demanglers); i++) {
        struct buffer name = {0};
        if (demanglers[i](bare, 0, add_piece, &name)) {
            free(bare);
            return buffer_take(&name);
        }
        buffer_free(&name);
    }
    return bare;
}

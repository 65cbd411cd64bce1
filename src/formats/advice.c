#include "formats/advice.h"

#include "formats/text.h"

#define HYPERFINE_OPTION "; use `hyperfine --export-json FILE`"
#define HYPERFINE_TABLE "this is hyperfine's table for people" HYPERFINE_OPTION
#define PYTEST_OPTION "; use `pytest --benchmark-json FILE`"

static const struct {
    const char *telltale, *advice;
    bool is_magic; /* the first bytes of a binary file */
} outputs[] = {
    {"PERFILE2", "this is the data of `perf record` or `perf stat record`; use `perf stat -x, -o FILE`", true},
    {"PK\x03\x04", "this is a zip archive or a workbook; unpack it, or save the sheet as CSV", true},
    {"\xfd"
     "7zXZ",
     "this is compressed with xz; pipe it in with `xzcat FILE`", true},
    {"\x28\xb5\x2f\xfd", "this is compressed with zstd; pipe it in with `zstdcat FILE`", true},
    {"BZh9", "this is compressed with bzip2; pipe it in with `bzcat FILE`", true},
    {"SQLite format 3", "this is a database; `benchdb merge` reads benchdb's own", true},
    {"Time (mean ± σ)", "this is hyperfine's console, which is rounded" HYPERFINE_OPTION, false},
    {"Time (abs ≡)", "this is hyperfine's console, which is rounded" HYPERFINE_OPTION, false},
    {"mean     ±       σ", "this is hyperfine's console, which is rounded" HYPERFINE_OPTION, false},
    {"| Command | Mean ", HYPERFINE_TABLE, false},
    {"| Command  |  Mean ", HYPERFINE_TABLE, false},
    {"| Command \n| Mean ", HYPERFINE_TABLE, false},
    {"Name (time in ", "this is pytest-benchmark's console" PYTEST_OPTION, false},
    {"name,min,max,mean,stddev", "this is pytest-benchmark's CSV" PYTEST_OPTION, false},
    {"Mean +- std dev: ", "this is pyperf's console; use its option `-o FILE`", false},
    {"vs base", "this is benchstat's summary; import the output of `go test -bench` that it read", false},
    {"old time/op", "this is benchstat's summary; import the output of `go test -bench` that it read", false},
    {"\"type\": \"suite\"", "this is libtest's JSON; run `cargo bench` without --format json", false},
    {"\"point_estimate\"", "these are Criterion's estimates; import the folder target/criterion", false},
    {"sample_measured_value", "this is Criterion's raw.csv; import the folder target/criterion", false},
    {"\\texttt{Score}", "this is JMH's LaTeX; use `-rf json`", false},
    {"# JMH version", "this log of JMH ends before its table of results; `-rf json` writes them to a file", false},
    {"\"param_names\"", "this is asv's list of benchmarks; import the folder that holds it", false},
    {"\"num_cpu\"", "this is asv's description of a machine; import the folder that holds it", false},
};

const char *advice_for(struct input *input)
{
    const char *head;
    input_seek(input, (struct input_place){0});
    input_peek(input, &head);
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i].is_magic ? after_prefix(head, outputs[i].telltale) : strstr(head, outputs[i].telltale))
            return outputs[i].advice;
    }
    return NULL;
}

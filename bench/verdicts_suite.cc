// A Google Benchmark program of 300 benchmarks. $SLOWER names the one that does 20% more work.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstdlib>
#include <string>

static void mix(benchmark::State &state, int steps)
{
    uint64_t bits = 1;
    for (auto _ : state) {
        for (int i = 0; i < steps; i++) {
            bits ^= bits << 13;
            bits ^= bits >> 7;
        }
        benchmark::DoNotOptimize(bits);
    }
}

int main(int argc, char **argv)
{
    const char *slower = std::getenv("SLOWER");
    for (int i = 0; i < 300; i++) {
        std::string name = "mix" + std::to_string(i);
        int steps = 500 + 5 * i;
        benchmark::RegisterBenchmark(name.c_str(), mix, slower && name == slower ? steps * 6 / 5 : steps);
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}

// SPDX-License-Identifier: Apache-2.0
// Usage: pluck_native [FILTER...]
// Times the large rows of the sweep, and those of this folder, beside their peers.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>

#include "tests/bench/harness/fixture.h"
#include "tests/bench/harness/measure.h"
#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

// Everyone takes turns, so that a busy moment of the machine does not decide a row.
constexpr int kRounds = 5;
constexpr double kTurnNanoseconds = 4e6;
constexpr double kLeastShare = 0.85;

// Prints the row, and returns pluck's speed over that of the best peer.
double run(const Workload& row) {
  Fixture fixture(row);
  const Function entrants[] = {row.function, row.plain_loop, row.library_function};
  double best[] = {INFINITY, INFINITY, INFINITY};
  for (int round = 0; round < kRounds; ++round) {
    for (int i = 0; i < 3; ++i) {
      if (entrants[i] == nullptr) continue;
      Arguments& arguments = fixture.reset();
      entrants[i](arguments);
      i == 0 ? fixture.check_kernel() : fixture.check_rival(i == 2 ? row.library_tolerance : 0);
      best[i] = std::min(best[i], best_microseconds(entrants[i], arguments, kTurnNanoseconds));
    }
  }
  const double peer = std::min(best[1], best[2]);
  std::printf("%s\t%.2f\t%.3f\t%.3f\t%s\t%s\n", row.name.c_str(), peer / best[0], best[0], peer,
              best[2] < best[1] ? row.library_name : "plain loop", describe(row).c_str());
  std::fflush(stdout);
  return peer / best[0];
}

int run_all(const std::vector<std::string>& filters) {
  std::fputs("row\ttimes as fast\tpluck, us\tbest peer, us\tpeer\tcall\n", stderr);
  int rows = 0, behind = 0;
  double logarithms = 0;
  for (const Workload* row : all_workloads()) {
    const bool is_large = row->name.find("-large") != std::string::npos;
    if (!(is_large || row->library_function != nullptr) || !is_chosen(*row, filters)) continue;
    try {
      const double share = run(*row);
      ++rows;
      behind += share < kLeastShare ? 1 : 0;
      logarithms += std::log(share);
    } catch (const std::exception& error) {
      std::fprintf(stderr, "FAILED %s: %s\n", row->name.c_str(), error.what());
      return 1;
    }
  }
  std::fprintf(stderr, "%d rows: a geometric mean of %.2f, with %d under %.2f\n", rows,
               std::exp(logarithms / rows), behind, kLeastShare);
  return rows > 0 ? 0 : 1;
}

}  // namespace
}  // namespace pluck::bench

int main(int argc, char** argv) { return pluck::bench::run_all({argv + 1, argv + argc}); }

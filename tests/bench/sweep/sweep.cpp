#include "tests/bench/sweep/sweep.h"

#include <map>

namespace pluck::bench {

void set_quantization(Workload& row, Quantization quantization, const std::string& prefix) {
  row.call.set_real(prefix + "scale", quantization.scale);
  row.set(prefix + "zero_point", quantization.zero_point);
}

std::size_t ample_scratch(Arguments& /*arguments*/) { return 256 * 1024; }

Workload& add_row(const char* kernel) {
  static std::map<std::string, Int> rows;
  const char* const kinds[] = {"tiny", "short", "odd", "large"};
  const Int row = rows[kernel]++;
  const char* const kind = kinds[static_cast<int>(kKindOfRow[row])];
  return add(std::string(kernel) + "/" + test::to_text(row + 1) + "-" + kind, kernel, nullptr);
}

}  // namespace pluck::bench

// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/sweep/sweep.h"

#include <algorithm>
#include <map>

namespace pluck::bench {

void set_quantization(Workload& row, Quantization quantization, const std::string& prefix) {
  row.call.set_real(prefix + "scale", quantization.scale);
  row.set(prefix + "zero_point", quantization.zero_point);
}

std::size_t ample_scratch(Arguments& /*arguments*/) { return 256 * 1024; }

std::string describe(const Workload& row) {
  std::string text;
  for (const Input& input : row.inputs) {
    text += std::string(test::name_of(input.type)) + "[" + test::to_text(input.shape) + "] ";
  }
  for (const test::Setting& setting : row.call.attributes) {
    const bool is_quantization = setting.name.find("scale") != std::string::npos ||
                                 setting.name.find("zero_point") != std::string::npos;
    if (!is_quantization) text += setting.name + "=" + setting.text + " ";
  }
  text += "->";
  for (const auto& output : row.call.outputs) {
    if (output.given) text += std::string(" ") + test::name_of(output.type);
  }
  return text;
}

bool is_chosen(const Workload& row, const std::vector<std::string>& filters) {
  const auto names_it = [&](const std::string& filter) {
    return row.name.find(filter) != std::string::npos;
  };
  return filters.empty() || std::any_of(filters.begin(), filters.end(), names_it);
}

Workload& add_row(const char* kernel) {
  static std::map<std::string, Int> rows;
  const char* const kinds[] = {"tiny", "short", "odd", "large"};
  const Int row = rows[kernel]++;
  const char* const kind = kinds[static_cast<int>(kKindOfRow[row])];
  return add(std::string(kernel) + "/" + test::to_text(row + 1) + "-" + kind, kernel, nullptr);
}

}  // namespace pluck::bench

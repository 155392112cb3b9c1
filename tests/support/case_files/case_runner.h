// SPDX-License-Identifier: Apache-2.0
// Runs case files and counts the verdicts.
#pragma once

#include <string>

#include "tests/support/case_files/case_reader.h"
#include "tests/support/replay.h"

namespace pluck::test {

struct CaseRunner {
  /// Runs every case of a file. A malformed case, and a file without cases, count as failures.
  void run(CaseReader reader, const std::string& file_name);
  void fail(const std::string& what, const std::string& reason);
  /// Ends with the line "N passed, N failed".
  std::string summary() const;

  bool use_reference = false;  // Check the naive reference instead of the library.
  bool skip_unknown = false;
  Effort effort = Effort::full;
  void (*print)(const std::string& line) = nullptr;  // Gets each failure.

  Int passed = 0;
  Int failed = 0;
  Int skipped = 0;
};

}  // namespace pluck::test

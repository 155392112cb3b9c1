// SPDX-License-Identifier: Apache-2.0
// Reads case files word by word, so that a long line needs no more memory than its tensor.
// tests/cases/README.md describes the format.
#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>
#include <utility>

#include "tests/support/case.h"

namespace pluck::test {

/// Its message starts with the line number.
struct MalformedCase : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class CaseReader {
 public:
  /// Borrows `file`.
  explicit CaseReader(std::FILE* file) : file_(file) {}
  explicit CaseReader(std::string text) : buffer_(std::move(text)) {}

  /// Returns false at the end of the file. Throws MalformedCase, after which it goes on with the
  /// next case.
  bool read(Case& test_case);
  /// Passes over what is left of a case that could not be read to its end.
  void skip_case() { recovering_ = true; }

 private:
  void advance();
  bool next_word();
  bool next_record();
  const std::string& expect_word(const char* what);
  Type expect_type();
  void expect_line_end();
  [[noreturn]] void fail(const std::string& problem);

  void read_record(Case& test_case);
  void read_tolerance(Outcome& expected);
  Array read_tensor(bool is_result);
  Bits parse_element(Type type, const char* text);

  std::FILE* file_ = nullptr;
  std::string buffer_;
  std::size_t position_ = 0;
  bool at_start_ = true;
  int next_ = '\n';
  Int line_ = 0;
  std::string word_;
  bool recovering_ = false;    // Pass over all before the next `case`.
  bool case_is_open_ = false;  // The next case's keyword has been read.
};

/// The first case in `text`, in which a semicolon also ends a line.
Case parse_case(std::string text);

}  // namespace pluck::test

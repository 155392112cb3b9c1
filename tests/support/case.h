// SPDX-License-Identifier: Apache-2.0
// One call of a kernel by name, with what must come of it.
#pragma once

#include <string>
#include <vector>

#include "tests/support/array.h"

namespace pluck::test {

struct Setting {
  std::string name;
  std::string text;  // An integer, a float, a word or a comma-separated list.
};

struct OutputSpec {
  static constexpr Int kEnough = -1;

  bool given = true;
  Type type = Type::u8;
  Int room = kEnough;  // In elements.
};

struct Call {
  /// The attribute's text, or null if it is absent.
  const std::string* find(const std::string& name) const;
  void set(const std::string& name, const std::string& text);
  void set(const std::string& name, Int value) { set(name, to_text(value)); }
  void set_real(const std::string& name, double value);

  std::string kernel;
  std::vector<Setting> attributes;
  std::vector<Array> inputs;
  std::vector<OutputSpec> outputs;
};

struct Outcome {
  std::string error;           // Empty on success.
  std::vector<Array> results;  // On success, one for each output, given or not.
  bool any_refusal = false;    // The call may have several faults, so any code will do.
};

struct Case {
  std::string name;
  Call call;
  Outcome expected;
};

/// Describes the first difference between two outcomes of `call`; empty if there is none.
std::string first_difference(const Call& call, const Outcome& expected, const Outcome& actual);

/// The case as a case file spells it.
std::string to_text(const Case& test_case);

// Each returns false unless the whole text is such a value.
bool parse_integer(const std::string& text, Int& value);
bool parse_real(const std::string& text, double& value);
bool parse_list(const std::string& text, Ints& list);
bool parse_type(const std::string& text, Type& type);

}  // namespace pluck::test

// SPDX-License-Identifier: Apache-2.0
#include "tests/support/case.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

namespace pluck::test {
namespace {

std::string tensor_line(const char* keyword, const Array& array) {
  std::string line =
      std::string(keyword) + " " + name_of(array.type) + " [" + to_text(array.shape) + "]";
  const auto word = [&](Int i) {
    const bool any_nan = !array.any_nan.empty() && array.any_nan[to_size(i)];
    return any_nan ? std::string("nan") : to_text(array.type, array.get(i));
  };
  for (Int i = 0, count = array.count(); i < count;) {
    const std::string value = word(i);
    Int run = 1;
    while (i + run < count && word(i + run) == value) ++run;
    line += " " + (run > 1 ? to_text(run) + "*" : "") + value;
    i += run;
  }
  return line + "\n";
}

// The format has one tolerance for all float results, so this is the loosest.
std::string tolerance_line(const Outcome& expected) {
  double absolute = 0;
  double relative = 0;
  for (const Array& result : expected.results) {
    if (!is_float(result.type)) continue;
    absolute = std::max(absolute, result.tolerance);
    relative = std::max(relative, result.relative_tolerance);
  }
  if (absolute == 0 && relative == 0) return "";
  char line[64];
  std::snprintf(line, sizeof line, "tolerance %.9g %.9g\n", absolute, relative);
  return line;
}

}  // namespace

const std::string* Call::find(const std::string& name) const {
  for (const Setting& attribute : attributes) {
    if (attribute.name == name) return &attribute.text;
  }
  return nullptr;
}

void Call::set(const std::string& name, const std::string& text) {
  for (Setting& attribute : attributes) {
    if (attribute.name != name) continue;
    attribute.text = text;
    return;
  }
  attributes.push_back({name, text});
}

void Call::set_real(const std::string& name, double value) {
  char text[32];
  std::snprintf(text, sizeof text, "%.17e", value);
  set(name, text);
}

std::string first_difference(const Call& call, const Outcome& expected, const Outcome& actual) {
  if (expected.any_refusal ? actual.error.empty() : expected.error != actual.error) {
    const auto spell = [](const std::string& error) { return error.empty() ? "success" : error; };
    return "got " + spell(actual.error) + ", expected " + spell(expected.error);
  }
  for (std::size_t i = 0; expected.error.empty() && i < call.outputs.size(); ++i) {
    if (!call.outputs[i].given) continue;
    const std::string difference = first_difference(expected.results.at(i), actual.results.at(i));
    if (!difference.empty()) return "output " + to_text(static_cast<Int>(i)) + ": " + difference;
  }
  return "";
}

std::string to_text(const Case& test_case) {
  const Call& call = test_case.call;
  const Outcome& expected = test_case.expected;
  std::string text = "case " + test_case.name + "\nop " + call.kernel + "\n";
  for (const Setting& setting : call.attributes) {
    text += "attr " + setting.name + " " + setting.text + "\n";
  }
  for (const Array& input : call.inputs) text += tensor_line("in", input);
  for (std::size_t i = 0; i < call.outputs.size(); ++i) {
    const OutputSpec& output = call.outputs[i];
    if (!output.given) {
      text += "out none\n";
    } else if (expected.error.empty()) {
      text += tensor_line("out", expected.results[i]);
    } else {
      const Int room = output.room == OutputSpec::kEnough ? 65536 : output.room;
      text += std::string("room ") + name_of(output.type) + " " + to_text(room) + "\n";
    }
  }
  text += expected.error.empty() ? tolerance_line(expected) : "error " + expected.error + "\n";
  return text + "end\n";
}

bool parse_integer(const std::string& text, Int& value) {
  char* end = nullptr;
  errno = 0;
  value = std::strtoll(text.c_str(), &end, 10);
  return !text.empty() && *end == '\0' && errno == 0;
}

bool parse_real(const std::string& text, double& value) {
  char* end = nullptr;
  value = std::strtod(text.c_str(), &end);
  return !text.empty() && *end == '\0';
}

bool parse_list(const std::string& text, Ints& list) {
  list.clear();
  for (std::size_t start = 0; !text.empty();) {
    const std::size_t comma = text.find(',', start);
    Int value = 0;
    if (!parse_integer(text.substr(start, comma - start), value)) return false;
    list.push_back(value);
    if (comma == std::string::npos) break;
    start = comma + 1;
  }
  return true;
}

bool parse_type(const std::string& text, Type& type) {
  for (int i = 0; i < kTypeCount; ++i) {
    type = static_cast<Type>(i);
    if (text == name_of(type)) return true;
  }
  return false;
}

}  // namespace pluck::test

// SPDX-License-Identifier: Apache-2.0
#include "tests/fuzz/reach.h"

#include <pluck/registry.h>

#include <cmath>
#include <cstdio>
#include <map>
#include <set>
#include <utility>

#include "tests/fuzz/prepared_harness.h"

namespace pluck::test {
namespace {

enum Hostile { kZero, kNegative, kHuge, kInfinite, kNan, kHarmless };
constexpr const char* kHostileNames[] = {"zero", "negative", "huge", "infinite", "NaN"};

struct Count {
  Int accepted = 0;
  Int rejected = 0;
};

std::map<std::string, Count> counts;
std::set<std::pair<const AttributeInfo*, int>> hostile_values;

bool is_counted_by_word(const AttributeInfo& attribute) {
  const std::string name = attribute.name;
  return name == "format" || name == "box_coding";
}

// The kinds of `Hostile` below this one apply to the attribute.
int end_of_hostile(const AttributeInfo& attribute) {
  if (attribute.type == AttributeType::real) return kHarmless;
  return attribute.type == AttributeType::integer || attribute.type == AttributeType::list
             ? kInfinite
             : kZero;
}

void note_number(const AttributeInfo& attribute, double value) {
  const Hostile kind = std::isnan(value)    ? kNan
                       : std::isinf(value)  ? kInfinite
                       : value >= INT32_MAX ? kHuge
                       : value < 0          ? kNegative
                       : value == 0         ? kZero
                                            : kHarmless;
  if (kind < end_of_hostile(attribute)) hostile_values.insert({&attribute, kind});
}

void note_numbers(const AttributeInfo& attribute, const std::string& text) {
  double real = 0;
  Ints list;
  if (parse_real(text, real)) return note_number(attribute, real);
  if (!parse_list(text, list)) return;
  for (const Int entry : list) note_number(attribute, static_cast<double>(entry));
}

std::set<std::string> names_to_reach() {
  std::set<std::string> names;
  for (const KernelInfo* kernel : all_kernels()) {
    names.insert(kernel->name());
    if (has_prepared_form(*kernel)) names.insert(kernel->name() + std::string("_run"));
    for (const AttributeInfo& attribute : kernel->attributes()) {
      if (!is_counted_by_word(attribute)) continue;
      for (const char* word : attribute.words)
        names.insert(attribute.name + std::string("=") + word);
    }
  }
  return names;
}

void print_counts() {
  const std::set<std::string> names = names_to_reach();
  std::string missed;
  Int reached = 0;
  std::printf("| %-36s %10s %10s\n", "", "accepted", "rejected");
  for (const std::string& name : names) {
    const Count count = counts[name];
    std::printf("| %-36s %10s %10s\n", name.c_str(), to_text(count.accepted).c_str(),
                to_text(count.rejected).c_str());
    if (count.accepted == 0) missed += "Reach: never accepted: " + name + "\n";
    if (count.rejected == 0) missed += "Reach: never rejected: " + name + "\n";
    reached += count.accepted > 0 && count.rejected > 0;
  }
  std::printf(
      "%sReach: %s of %s kernels, _run functions, pixel formats and box codings were both accepted "
      "and rejected\n",
      missed.c_str(), to_text(reached).c_str(), to_text(static_cast<Int>(names.size())).c_str());
}

void print_hostile_values() {
  Int possible = 0;
  for (const KernelInfo* kernel : all_kernels()) {
    for (const AttributeInfo& attribute : kernel->attributes()) {
      for (int kind = 0; kind < end_of_hostile(attribute); ++kind, ++possible) {
        if (hostile_values.count({&attribute, kind}) != 0) continue;
        std::printf("| never %s: %s of %s\n", kHostileNames[kind], attribute.name, kernel->name());
      }
    }
  }
  std::printf("Reach: %s of %s pairs of an attribute and a hostile value were tried\n",
              to_text(static_cast<Int>(hostile_values.size())).c_str(), to_text(possible).c_str());
}

}  // namespace

void count_call(const KernelInfo& kernel, const Call& call, Error error, bool prepared) {
  const auto add = [error](const std::string& name) {
    Count& count = counts[name];
    ++(error == Error::ok ? count.accepted : count.rejected);
  };
  add(call.kernel + (prepared ? "_run" : ""));
  for (const AttributeInfo& attribute : kernel.attributes()) {
    const std::string* text = call.find(attribute.name);
    if (text != nullptr) note_numbers(attribute, *text);
    if (!is_counted_by_word(attribute)) continue;
    const char* word = text != nullptr ? text->c_str() : attribute.default_value.word;
    if (word != nullptr) add(attribute.name + std::string("=") + word);
  }
}

void print_reach() {
  print_hostile_values();
  print_counts();
  std::fflush(stdout);
}

}  // namespace pluck::test

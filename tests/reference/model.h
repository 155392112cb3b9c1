// SPDX-License-Identifier: Apache-2.0
// What the tests know of a kernel: its naive reference, its generator of calls, and its checks.
//
// A file tests/kernels/<family>/*_reference.cpp defines, for each kernel,
//   void evaluate_NAME(Evaluation&)   computes or refuses a call (evaluation.h)
//   void generate_NAME(Generator&)    makes a valid call (generator.h)
//   PLUCK_MODEL(NAME).valid_call("data=i8[2,3] axis=1 out=i8").invalid_axis({"axis=2"});
// Every suite walks the library's registry, and fails for a kernel that has no model.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "tests/reference/evaluation.h"
#include "tests/reference/generator.h"

namespace pluck::test {

struct KernelModel {
  /// Arguments are spelt `name=value`. An input is `i8[2,3]`, all zeros, or `i8[2,3]7`, all of
  /// those bits; `more` is a list's second tensor. An output is a dtype. `none` removes one.
  KernelModel& valid_call(const char* arguments);

  /// Changes to the valid call. Each must give that error, and name the first argument changed.
  using Changes = std::initializer_list<const char*>;
  KernelModel& invalid_argument(Changes changes) { return expect(kInvalidArgument, changes); }
  KernelModel& invalid_axis(Changes changes) { return expect(kInvalidAxis, changes); }
  KernelModel& shape_mismatch(Changes changes) { return expect(kShapeMismatch, changes); }
  KernelModel& invalid_dtype(Changes changes) { return expect(kInvalidDtype, changes); }
  /// The last values that pass.
  KernelModel& accepts(Changes changes) { return expect("ok", changes); }
  KernelModel& expect(const char* error, Changes changes);

  // Each of these excuses the kernel from a check that holds by default.

  /// It need not split its work between threads.
  KernelModel& may_be_serial();
  /// Its shape query gives only an upper bound: always, or when that attribute is absent.
  KernelModel& sized_by_data() { return sized_by_data_without(""); }
  KernelModel& sized_by_data_without(const char* attribute);
  /// It does float arithmetic, so flush-to-zero may change its results.
  KernelModel& rounds_floats();

  struct Check {
    const char* error;
    const char* change;
  };

  const char* name;
  void (*evaluate)(Evaluation&);
  void (*generate)(Generator&);
  const char* valid_arguments = nullptr;
  std::vector<Check> checks = {};
  bool must_split = true;
  const char* size_attribute = nullptr;  // Null unless the size may depend on the data.
  bool has_float_arithmetic = false;
};

KernelModel& add_model(const char* name, void (*evaluate)(Evaluation&),
                       void (*generate)(Generator&));

/// Null if the kernel has none.
const KernelModel* find_model(const std::string& kernel);
/// Throws if the kernel has none.
const KernelModel& model_of(const std::string& kernel);

/// What the specification says must come of `call`.
Outcome evaluate(const Call& call);

}  // namespace pluck::test

/// Adds a model before main() runs.
#define PLUCK_MODEL(kernel)                            \
  [[maybe_unused]] const KernelModel& kernel##_model = \
      add_model(#kernel, evaluate_##kernel, generate_##kernel)

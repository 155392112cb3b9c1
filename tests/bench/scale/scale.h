// SPDX-License-Identifier: Apache-2.0
// The scaling benchmark: a call of a usual size, then the same call ten times as large along each
// of its axes in turn.
//
//   add_scaled("arithmetic:neg", "neg", call, [](Workload& row, Sizes& n) {
//     row.activations(Type::f32, {n("rows", 64), n("columns", 32)}).output(Type::f32);
//   });
//
// That adds the rows arithmetic:neg, arithmetic:neg/rows and arithmetic:neg/columns. Each gets its
// kernel's best scratch, and its result is checked against the kernel's reference. The report
// groups the rows by the family before the colon.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {

/// Gives one row its sizes, and notes the axes that it asks for.
struct Sizes {
  Int operator()(const char* axis, Int usual) { return (*this)(axis, usual, 10 * usual); }
  /// For sizes that grow together, such as the sides of an image whose area grows ten times.
  Int operator()(const char* axis, Int usual, Int grown);

  std::string grown_axis;
  std::vector<std::string> axes;
};

void add_scaled(const std::string& name, const char* kernel, Function function,
                const std::function<void(Workload&, Sizes&)>& describe_row);

/// An argument that depends on the row's sizes. It is kept off the stack, as a program's constant
/// would be, so that the measured stack is the kernel's own.
template <auto kMake>
[[gnu::noinline]] const auto& kept(const Arguments& a) {
  static decltype(kMake(a)) value;
  value = kMake(a);
  return value;
}

/// From the row's first four integer attributes: the frame's width and height, then the model's.
inline ImageGeometry geometry_of(const Arguments& a) {
  return {a.number[0], a.number[1], a.number[2], a.number[3], ImageFit::stretch};
}

}  // namespace pluck::bench

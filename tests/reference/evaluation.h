// SPDX-License-Identifier: Apache-2.0
// What a naive reference kernel is written with: its arguments, its results and its refusals.
#pragma once

#include <exception>
#include <initializer_list>
#include <string>
#include <vector>

#include "tests/support/case.h"

namespace pluck::test {

inline constexpr const char* kInvalidAxis = "invalid_axis";
inline constexpr const char* kInvalidArgument = "invalid_argument";
inline constexpr const char* kInvalidDtype = "invalid_dtype";
inline constexpr const char* kInvalidTensor = "invalid_tensor";
inline constexpr const char* kShapeMismatch = "shape_mismatch";

/// Thrown for a call whose small tensors describe more work than a naive loop should try.
struct TooCostly : std::exception {};
inline constexpr Int kMostWork = 1 << 19;

/// Refuses the call with `error` unless the condition holds.
void require(bool condition, const char* error);

/// One call being evaluated. Each accessor refuses the call if what it is asked for is unfit.
class Evaluation {
 public:
  /// An attribute that `kernel` never asks for is unknown, and refused.
  static Outcome run(const Call& call, void (*kernel)(Evaluation&));

  const Call& call() const { return call_; }
  Int input_count() const { return static_cast<Int>(call_.inputs.size()); }
  const Array& input(Int position);
  const Array& index_input(Int position);
  const Array& mask_input(Int position);

  bool has(const char* name) const { return call_.find(name) != nullptr; }
  Int integer(const char* name);
  Int integer(const char* name, Int fallback) { return has(name) ? integer(name) : fallback; }
  bool flag(const char* name, bool fallback = false);
  /// Refuses NaN.
  double real(const char* name);
  Ints list(const char* name);
  /// One of `words`, the first if absent.
  std::string word(const char* name, std::initializer_list<const char*> words);

  bool wants(Int output) const;
  /// Refuses the call if the output was left out.
  Type output_type(Int output) const;
  /// A zeroed result that must have dtype `type`. One that was left out is computed and dropped.
  Array& values(Int output, Type type, const Ints& shape);
  /// Likewise, of any integer dtype that holds `largest`.
  Array& indices(Int output, const Ints& shape, Int largest);

  /// Refuses the call with index_out_of_range, unless it turns out to have another fault.
  void note_bad_index() { bad_index_ = true; }

 private:
  static constexpr std::size_t kMostOutputs = 8;

  explicit Evaluation(const Call& call) : call_(call), results_(kMostOutputs) {}
  const std::string& text(const char* name);
  void finish() const;

  const Call& call_;
  std::vector<Array> results_;
  Bits attributes_read_ = 0;
  Int inputs_read_ = 0;
  Int outputs_made_ = 0;
  bool bad_index_ = false;
};

/// Whether a tensor of this build may have these sizes.
bool is_shape(const Ints& sizes);

/// `axis` counted from the front. A rank of 0 counts as 1.
Int resolve_axis(Int axis, Int rank);

Ints slice(const Ints& list, Int begin, Int end = INT64_MAX);
Ints join(Ints first, const Ints& second, const Ints& third = {});
Ints with(Ints list, Int position, Int value);
/// [1] for a 0-d shape.
Ints at_least_1d(const Ints& shape);
/// `shape` without `axis`, or with a size of 1 there.
Ints reduced_shape(const Ints& shape, Int axis, bool keepdims);

Ints coordinate_of(Int index, const Ints& shape);
Int index_of(const Ints& coordinate, const Ints& shape);

/// The shape that both broadcast to; refuses the call if there is none.
Ints broadcast_shape(const Ints& a, const Ints& b);
/// Refuses the call unless `from` broadcasts to `to`.
void require_broadcast(const Ints& from, const Ints& to);
/// The element of a tensor of shape `from` that element `index` of its broadcast to `to` shows.
Int broadcast_index(Int index, const Ints& from, const Ints& to);

/// A shape seen as `count()` lines along one axis.
struct Lines {
  Lines(const Ints& shape, Int axis);
  Int count() const { return outer * inner; }
  Int index(Int line, Int position) const { return index(line, position, length); }
  /// The same in a tensor whose axis has another size.
  Int index(Int line, Int position, Int size) const {
    return (line / inner * size + position) * inner + line % inner;
  }

  Int outer, length, inner;
};

}  // namespace pluck::test

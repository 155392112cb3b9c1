// Makes the loops of an elementwise kernel from a functor. Define the functor for each instruction
// set, with PLUCK_EACH_ISA or in a file for each_isa.h:
//
//     struct Twice : MapOp<> {
//       template <class V>
//       V operator()(V x) const { return x + x; }
//     };
//
// `map_loop<Twice, To, From...>` is then a `MapLoop` for elements of those types. The functor gets
// a `Vec` or a `Scalar` for each input. Integer lanes are as wide as the widest operand, and the
// result's low bits are stored.
#pragma once

#include <algorithm>
#include <limits>
#include <utility>

#include "kernels/common/map.h"
#include "kernels/common/running_address.h"
#include "platform/vector/scalar.h"
#include "platform/vector/word.h"

namespace pluck::detail {

// How a loop does several dense elements in one turn.
enum class MapForm : std::uint8_t {
  single,    // It does not: the functor costs too much for that to matter.
  unrolled,  // As four scalars.
  word,      // As the bytes of a word, which the functor's `on_words` takes.
  vector,
};

// The base of a functor, which may redeclare these constants. `given` is what `map` was handed.
template <class Given = std::nullptr_t>
struct MapOp {
  using Parameters = Given;

  // The best form that the functor has. A core without vectors takes the next that it can.
  static constexpr MapForm kBestForm = MapForm::vector;
  static constexpr bool kHasWordForm = false;
  // Whether the result is clamped to the output's range.
  static constexpr bool kSaturates = false;

  Parameters given;
};

}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/common/map_loop.isa.h"
#include "platform/vector/each_isa.h"

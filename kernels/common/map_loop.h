// SPDX-License-Identifier: Apache-2.0
// Makes the loops of an elementwise kernel from a functor. Define the functor for each instruction
// set, in a file for each_isa.h:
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
#include "platform/vector/fours.h"
#include "platform/vector/scalar.h"
#include "platform/vector/spaced_floats_helium.h"
#include "platform/vector/word.h"

namespace pluck::detail {

// How a loop does several dense elements in one turn.
enum class MapForm : std::uint8_t {
  single,    // It does not: the functor costs too much for that to matter.
  unrolled,  // As eight scalars.
  word,      // As the lanes of words, which the functor's `on_words<Lane>` takes.
  vector,
};

// The base of a functor, which may redeclare these members. `given` is what `map` was handed.
template <class Given = std::nullptr_t>
struct MapOp {
  using Parameters = Given;

  // The best form that the functor has. A core without vectors takes the next that it can.
  static constexpr MapForm kBestForm = MapForm::vector;
  // Whether it has `on_words`, for lanes of 8 and 16 bits. A narrower operand must be a mask.
  static constexpr bool kHasWordForm = false;
  // Whether the result is clamped to the output's range.
  static constexpr bool kSaturates = false;
  // Whether an input may well be one element for a whole row, which takes flash and stack.
  static constexpr bool kExpectsRepeats = true;

  // Called before each row, for a functor that reads further operands once a row.
  void start_row(const MapBlock& /*block*/, std::ptrdiff_t /*row*/) {}

  Parameters given;
};

}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/common/map_loop.isa.h"
#include "platform/vector/each_isa.h"

// SPDX-License-Identifier: Apache-2.0
// Describes benchmark workloads. They live in tests/kernels/<family>/*_bench.cpp:
//
//   void call(Arguments& a) { argmax_out(a.ctx, a.in[0], a.number[0], a.out[0]); }
//
//   PLUCK_WORKLOADS(extremes) {
//     auto& classes = add("argmax_i8_classes", "argmax", call)
//                         .values(Type::i8, {1, 1001}).set("axis", 1).output(kIndex);
//     classes.neighbour("u8").type(0, Type::u8);
//     classes.neighbour("unaligned").layout(0, Layout::unaligned);
//   }
//
// Only `call` is measured. Its result is checked against the kernel's reference.
#pragma once

#include <pluck/pluck.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "tests/support/case.h"

namespace pluck::bench {

using test::Array;
using test::Int;
using test::Ints;
using test::Type;

#if (defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M') || __riscv_xlen == 32
inline constexpr bool kFirmware = true;
#else
inline constexpr bool kFirmware = false;
#endif

/// The index type that users of this kind of target have, and the other common one.
inline constexpr Type kIndex = kFirmware ? Type::i32 : Type::i64;
inline constexpr Type kOtherIndex = kFirmware ? Type::i64 : Type::i32;
using Index = std::conditional_t<kFirmware, std::int32_t, std::int64_t>;

/// Picks a shape or a number by the kind of target.
inline Ints sized(const Ints& firmware, const Ints& host) { return kFirmware ? firmware : host; }
inline Int amount(Int firmware, Int host) { return kFirmware ? firmware : host; }

/// What the measured function gets, all made beforehand.
struct Arguments {
  KernelContext ctx;
  TensorView in[6];
  Tensor out[kMaxOutputs];
  /// The integer attributes, in the order that they were first `set`.
  int number[6] = {};
  /// The first elements of the inputs, then of the outputs that are given and not in place.
  void* buffers[6 + kMaxOutputs] = {};
};

using Function = void (*)(Arguments&);

enum class Layout {
  dense,       ///< Row-major, aligned to 16 bytes.
  unaligned,   ///< Row-major, one element past that alignment.
  sliced,      ///< Cut from the middle of a tensor whose last axis is 3 longer.
  stepped,     ///< Every second element of the last axis.
  transposed,  ///< The axes lie in memory in reverse order.
};

struct Input {
  enum class Fill { values, activations, indices, mask };

  Fill fill;
  Type type;
  Ints shape;
  /// For indices, their bound; for a mask, the percentage that is set.
  Int parameter = 0;
  /// Whether the kernel reads all of it.
  bool scanned = true;
  bool negative = false;
  Layout layout = Layout::dense;
  /// The elements that lie unused after each row of the last axis.
  Int padding = 0;
  void (*edit)(Array&) = nullptr;
};

struct Workload {
  // Inputs, in the kernel's order. They draw on one seeded stream, in this order.

  /// Uniform random values.
  Workload& values(Type type, const Ints& shape);
  /// Likewise, for data that the kernel touches only where its indices point.
  Workload& table(Type type, const Ints& shape);
  /// Values over the whole range of an integer, or floats in [-8, 8), from a stream of their own.
  Workload& activations(Type type, const Ints& shape);
  /// Random indices in [0, bound).
  Workload& indices(const Ints& shape, Int bound);
  /// Ones in `percent` of the places, and zeros elsewhere.
  Workload& mask(Type type, const Ints& shape, Int percent);

  /// An attribute, by its name in the registry. Setting it again replaces it.
  Workload& set(const std::string& attribute, Int value);
  Workload& set(const std::string& attribute, const std::string& text);

  /// Outputs, in the kernel's order. Each is room for the worst case, unless `exact_room`.
  Workload& output(Type type);
  Workload& no_output();
  /// Makes the first output the first input.
  Workload& in_place();
  /// Gives the context as much scratch as `query` returns.
  Workload& scratch(std::size_t (*query)(Arguments&));
  /// Replaces the reference, for a function that has none. Outputs then have `room` elements.
  Workload& check(bool (*is_right)(Arguments&), Int room);

  /// Rivals, which get the same arguments and must leave the same bytes in the outputs: a plain
  /// loop and, where it is linked, CMSIS-DSP. Neighbours do not inherit them.
  Workload& plain(Function loop);
  Workload& cmsis(Function rival);

  /// A copy named "name/suffix", to be changed by the functions below. Its cost for each byte is
  /// reported as a ratio to this workload's.
  Workload& neighbour(const std::string& suffix) const;
  Workload& type(std::size_t input, Type type);
  Workload& shape(std::size_t input, const Ints& shape);
  Workload& layout(std::size_t input, Layout layout);
  /// Makes an input, or the first output, a slice of a tensor whose last axis is `extra` longer.
  Workload& padded(std::size_t input, Int extra);
  Workload& padded_output(Int extra);
  /// Changes the bound of indices, or the percentage of a mask.
  Workload& parameter(std::size_t input, Int value);
  /// Makes about half of the indices count from the end.
  Workload& negative(std::size_t input);
  /// Has `change` rework the generated input: to sort it, say.
  Workload& edit(std::size_t input, void (*change)(Array&));
  Workload& output_type(std::size_t output, Type type);
  /// Changes the dtype of the first input and of the first output.
  Workload& data_type(Type type);
  Workload& exact_room();
  Workload& calling(Function other);

  std::string name;
  const Workload* base = nullptr;
  Function function = nullptr;
  Function plain_loop = nullptr;
  Function cmsis_function = nullptr;
  /// Another library's kernel, on a host, and how far its elements may be from the reference's.
  Function library_function = nullptr;
  const char* library_name = nullptr;
  double library_tolerance = 0;
  test::Call call;  // Without its inputs, which are generated for each run.
  std::vector<Input> inputs;
  bool is_in_place = false;
  bool has_exact_room = false;
  Int output_padding = 0;
  /// Whether the floats of the rivals may differ in their last places.
  bool has_rounding_rival = false;
  std::size_t (*scratch_query)(Arguments&) = nullptr;
  bool (*own_check)(Arguments&) = nullptr;
  Int own_room = 0;
};

/// Adds a workload. `kernel` is the name of the kernel that `function` calls.
Workload& add(const std::string& name, const std::string& kernel, Function function);

/// Every workload, each before its neighbours.
const std::vector<const Workload*>& all_workloads();

}  // namespace pluck::bench

/// Opens a block that adds workloads before main() runs.
#define PLUCK_WORKLOADS(family)                                                         \
  void add_##family##_workloads();                                                      \
  [[maybe_unused]] const bool family##_were_added = (add_##family##_workloads(), true); \
  void add_##family##_workloads()

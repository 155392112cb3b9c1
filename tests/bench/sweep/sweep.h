// SPDX-License-Identifier: Apache-2.0
// The swept benchmark: calls whose shapes, dtypes and options come from a seed, each beside the
// loop that an engineer would write for that one call. They live in
// tests/kernels/<family>/*_sweep.cpp:
//
//   PLUCK_SWEEP(neg) {
//     using T = OneOf<kDraw(1), std::int8_t, float>;
//     constexpr int kCount = size(kDraw(2), {4, 32}, {33, 99}, {101, 999}, {4096, 16384});
//     row.values(type_of<T>(), {kCount}).output(type_of<T>());
//     row.calling([](Arguments& a) { neg_out(a.ctx, a.in[0], a.out[0]); });
//     row.plain(loop([](In<T> x, Out<T> y) { for (int i = 0; i < kCount; ++i) y[i] = -x[i]; }));
//   }
//
// The block is compiled once for each row, so the plain loop knows its shape. `kDraw(n)` is the
// row's n-th random number. The results of both are checked against the kernel's reference.
#pragma once

#include <cstdint>
#include <tuple>
#include <utility>

#include "tests/bench/harness/workload.h"

namespace pluck::bench {

using std::int16_t;
using std::int32_t;
using std::int8_t;
using std::uint16_t;
using std::uint8_t;

/// The low bits of each of a row's draws say which kind it is.
enum class Kind : std::uint8_t { tiny, short_axis, odd, large };
inline constexpr std::uint32_t kRowsPerKernel = 8;
inline constexpr Kind kKindOfRow[kRowsPerKernel] = {
    Kind::tiny, Kind::short_axis, Kind::short_axis, Kind::short_axis,
    Kind::odd,  Kind::odd,        Kind::large,      Kind::large};

constexpr std::uint32_t scramble(std::uint32_t x) {
  x = (x ^ x >> 16) * 0x7FEB352DU;
  x = (x ^ x >> 15) * 0x846CA68BU;
  return x ^ x >> 16;
}

constexpr std::uint32_t row_seed(const char* kernel, std::uint32_t row) {
  std::uint32_t seed = scramble(PLUCK_SWEEP_SEED * kRowsPerKernel + row);
  while (*kernel != '\0') seed = scramble(seed + static_cast<std::uint32_t>(*kernel++));
  return seed << 2 | static_cast<std::uint32_t>(kKindOfRow[row]);
}

struct Draw {
  constexpr std::uint32_t operator()(std::uint32_t number) const {
    return scramble(seed + scramble(number)) << 2 | seed % 4;
  }
  constexpr bool is(Kind kind) const { return static_cast<Kind>(seed % 4) == kind; }

  std::uint32_t seed;
};

template <std::uint32_t kSeed>
inline constexpr Draw kDrawOf{kSeed};

struct Range {
  int least;
  int most;
};

constexpr int between(std::uint32_t draw, Range range) {
  return range.least + static_cast<int>(draw >> 2) % (range.most - range.least + 1);
}
constexpr bool either(std::uint32_t draw) { return between(draw, {0, 1}) == 1; }

template <class T, std::size_t kCount>
constexpr T one_of(std::uint32_t draw, const T (&choices)[kCount]) {
  return choices[(draw >> 2) % kCount];
}
template <std::uint32_t kDraw, class... T>
using OneOf = std::tuple_element_t<(kDraw >> 2) % sizeof...(T), std::tuple<T...>>;

/// A size from the range for the row's kind. An odd row's is odd, and a large row's, as in most
/// models, a multiple of 8 if it is 32 or more.
constexpr int size(std::uint32_t draw, Range tiny, Range short_axis, Range odd, Range large) {
  switch (static_cast<Kind>(draw % 4)) {
    case Kind::tiny: return between(draw, tiny);
    case Kind::short_axis: return between(draw, short_axis);
    case Kind::odd: return between(draw, odd) | 1;
    default: return between(draw, large) & (large.least >= 32 ? -8 : -1);
  }
}

/// The narrowest usual type of indices below `kLimit`, or for half of the draws i32.
template <std::uint32_t kDraw, int kLimit>
using IndexBelow = std::conditional_t<either(kDraw), int32_t,
                                      std::conditional_t<kLimit <= 256, uint8_t, uint16_t>>;

template <class T>
constexpr Type type_of() {
  return static_cast<Type>(dtype_of<T>());
}

/// A usual quantization of scores or activations in T.
template <class T>
inline constexpr Quantization kQuantized = std::is_same_v<T, float>
                                               ? Quantization()
                                               : Quantization{sizeof(T) == 1 ? 0.1F : 0.0004F,
                                                              std::is_unsigned_v<T>
                                                                  ? 128
                                                                  : (sizeof(T) == 1 ? -3 : 0)};
void set_quantization(Workload& row, Quantization quantization, const std::string& prefix = "");

/// More scratch than any row can use.
std::size_t ample_scratch(Arguments& arguments);

/// The parameters of a plain loop: its inputs, then the outputs that are given. In place, the first
/// input is the first output.
template <class T>
using In = const T* __restrict;
template <class T>
using Out = T* __restrict;

template <class Loop, class... Pointer, std::size_t... kPlace>
void call_loop(const Loop& plain, void (Loop::* /*signature*/)(Pointer...) const, Arguments& a,
               std::index_sequence<kPlace...> /*places*/) {
  plain(static_cast<Pointer>(a.buffers[kPlace])...);
}
template <class Loop, class... Pointer>
constexpr auto places_of(void (Loop::* /*signature*/)(Pointer...) const) {
  return std::index_sequence_for<Pointer...>();
}

/// A lambda without captures as a rival.
template <class Loop>
Function loop(Loop plain) {
  static const Loop kept = plain;
  return [](Arguments& a) { call_loop(kept, &Loop::operator(), a, places_of(&Loop::operator())); };
}

/// Whether a plain loop may use `index`. The test vanishes where the type allows no other value.
template <int kLimit, class I>
constexpr bool is_below(I index) {
  return static_cast<std::uint32_t>(index) < static_cast<std::uint32_t>(kLimit);
}

/// The dtypes, shapes and options of a row's call.
std::string describe(const Workload& row);

/// Whether the row's name holds one of the filters, if there are any.
bool is_chosen(const Workload& row, const std::vector<std::string>& filters);

/// Adds the next row of `kernel`.
Workload& add_row(const char* kernel);

}  // namespace pluck::bench

/// Opens a block that describes `row`, from `kDraw`.
#define PLUCK_SWEEP(kernel)                                                             \
  template <const Draw& kDraw>                                                          \
  void sweep_##kernel(Workload& row);                                                   \
  template <std::uint32_t... kRow>                                                      \
  bool add_##kernel##_rows(std::integer_sequence<std::uint32_t, kRow...> /*rows*/) {    \
    (sweep_##kernel<kDrawOf<row_seed(#kernel, kRow)>>(add_row(#kernel)), ...);          \
    return true;                                                                        \
  }                                                                                     \
  [[maybe_unused]] const bool kernel##_were_added =                                     \
      add_##kernel##_rows(std::make_integer_sequence<std::uint32_t, kRowsPerKernel>()); \
  template <const Draw& kDraw>                                                          \
  void sweep_##kernel(Workload& row)

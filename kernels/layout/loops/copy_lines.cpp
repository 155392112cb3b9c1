// SPDX-License-Identifier: Apache-2.0
// Strided lines, for the blocks that are neither runs nor a transpose with a form of its own.
#include "kernels/common/running_address.h"
#include "kernels/common/tuning.h"
#include "kernels/layout/loops/copy_loops.h"

namespace pluck::detail {
namespace {

// Which side of a line is contiguous.
enum class Packed : std::uint8_t { neither, to, from };

template <class T, Packed kPacked>
void copy_line(std::uintptr_t to, std::uintptr_t from, const CopyAxis& line,
               std::ptrdiff_t length) {
  const auto to_step = kPacked == Packed::to ? sizeof(T) : static_cast<std::size_t>(line.to_step);
  const auto from_step =
      kPacked == Packed::from ? sizeof(T) : static_cast<std::size_t>(line.from_step);
  auto count = static_cast<std::size_t>(length);
  if constexpr (!kPreferSize) {
    // Two elements for each move of a pointer: all cores can add a register to an address.
    const auto copy_pair = [&]() PLUCK_INLINE_LAMBDA {
      const T pair[] = {load_at<T>(from), load_at<T>(from + from_step)};
      store_at(to, pair[0]);
      store_at(to + to_step, pair[1]);
      to += 2 * to_step;
      from += 2 * from_step;
      // Or GCC keeps a pointer for each element of the turn, and runs out of registers.
      if constexpr (kPacked != Packed::to) keep_in_register(to);
      if constexpr (kPacked != Packed::from) keep_in_register(from);
    };
    for (auto turns = count / 8; turns != 0; --turns)
      copy_pair(), copy_pair(), copy_pair(), copy_pair();
    if ((count & 4U) != 0) copy_pair(), copy_pair();
    if ((count & 2U) != 0) copy_pair();
    count &= 1U;
  }
  for (; count != 0; --count, to += to_step, from += from_step) store_at(to, load_at<T>(from));
}

template <class T, Packed kPacked>
void copy_lines(Byte* to, const Byte* from, const CopyBlock& block) {
  const CopyAxis inner = block.inner;
  const CopyAxis outer = block.outer;
  const bool is_stripped = kSuperscalar && !kPreferSize && outer.size > 1 &&
                           (absolute(outer.to_step) < absolute(inner.to_step) ||
                            absolute(outer.from_step) < absolute(inner.from_step));
  std::ptrdiff_t done = 0;
  do {
    const std::ptrdiff_t length =
        is_stripped ? lesser(inner.size - done, tuning::kCopyStrip) : inner.size;
    for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
      copy_line<T, kPacked>(address_of(to + done * inner.to_step + line * outer.to_step),
                            address_of(from + done * inner.from_step + line * outer.from_step),
                            inner, length);
    }
    done += length;
  } while (is_stripped && done < inner.size);
}

}  // namespace

CopyLoop line_loop(const CopyBlock& block) {
  if constexpr (kCopiesByGathers) {
    if (const CopyLoop loop = gather_loop(block)) return loop;
  }
  CopyLoop loop = nullptr;
  with_width<kCopiedDtypes>(block.width, [&](auto bits) {
    using T = decltype(bits);
    loop = copy_lines<T, Packed::neither>;
    if constexpr (!kPreferSize && !kCopiesByGathers) {
      if (block.inner.from_step == sizeof(T)) loop = copy_lines<T, Packed::from>;
      if (block.inner.to_step == sizeof(T)) loop = copy_lines<T, Packed::to>;
    }
  });
  return loop;
}

}  // namespace pluck::detail

// SPDX-License-Identifier: Apache-2.0
// Lines that repeat one element.
#include "kernels/layout/loops/copy_loops.h"
#include "platform/repeat_step.h"

#define PLUCK_ISA_SOURCE "kernels/layout/loops/fill_lines.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

template <class T>
void fill_lines(Byte* to, const Byte* from, const CopyBlock& block) {
  PLUCK_ASSERT(block.inner.to_step == sizeof(T) && block.inner.from_step == 0);
  const CopyAxis outer = block.outer;
  const std::ptrdiff_t bytes = block.inner.size * block.width;
  for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
    Byte* const first = to + line * outer.to_step;
    baseline::fill_run(first, first + bytes, load<T>(from + line * outer.from_step));
  }
}

#if PLUCK_HAS_VECTORS
// Lines of one to two vectors that all repeat the same element, as in the margin of an image.
template <class T>
void fill_line_ends(Byte* to, const Byte* from, const CopyBlock& block) {
  using namespace baseline;
  const Vec<Byte> lanes = vcast<Byte>(splat(pattern_of(load<T>(from))));
  const CopyAxis outer = block.outer;
  const std::ptrdiff_t last = block.inner.size * block.width - kVectorBytes;
  for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
    vstore(to + line * outer.to_step, lanes);
    vstore(to + line * outer.to_step + last, lanes);
  }
}
#endif

}  // namespace

CopyLoop fill_loop(const CopyBlock& block) {
  CopyLoop loop = nullptr;
  with_width<kCopiedDtypes>(block.width, [&](auto bits) {
    loop = fill_lines<decltype(bits)>;
#if PLUCK_HAS_VECTORS
    const std::ptrdiff_t bytes = block.inner.size * block.width;
    if (bytes <= 2 * baseline::kVectorBytes && bytes >= baseline::kVectorBytes &&
        block.outer.from_step == 0) {
      loop = fill_line_ends<decltype(bits)>;
    }
#endif
  });
  return loop;
}

void fill_dense(Byte* to, std::ptrdiff_t count, const Byte* element, std::ptrdiff_t width,
                Isa isa) {
  with_width<kCopiedDtypes>(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
    PLUCK_FOR_ISA(isa, fill_elements<decltype(bits)>)(to, count, element);
  });
}

}  // namespace pluck::detail

// SPDX-License-Identifier: Apache-2.0
#include <pluck/copy.h>

#include "kernels/common/map_loop.h"
#include "kernels/common/tuning.h"
#include "kernels/layout/loops/copy_block.h"
#include "runtime/broadcast.h"
#include "runtime/call.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/select.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

bool plan(Call& call, const TensorView& mask, const TensorView& a, const TensorView& b,
          Shape& shape) {
  if (!call.input(mask, kMask, "mask") || !call.input(a, kData, "a") ||
      !call.input(b, exactly(a.dtype()), "b")) {
    return false;
  }
  shape = mask.shape();
  return broadcast_with(call, shape, a.shape(), "a") && broadcast_with(call, shape, b.shape(), "b");
}

constexpr DtypeSet kNarrow = kShortIntegers | PLUCK_BUILD_U32;

// Copies each row of `units` units from the input that its mask byte picks. A scalar is one unit.
template <class Unit>
PLUCK_ALWAYS_INLINE void pick_rows(MapBlock rows, std::ptrdiff_t units) {
  const std::size_t yes_step = rows.inner.step[2] != 0 ? sizeof(Unit) : 0;
  const std::size_t no_step = rows.inner.step[3] != 0 ? sizeof(Unit) : 0;
  const auto copy = [&](std::uintptr_t from, std::size_t step) PLUCK_INLINE_LAMBDA {
    PLUCK_UNROLL(4)
    for (std::ptrdiff_t i = 0; i < units; ++i, from += step) {
      store(pointer_to<Unit>(rows.address[0]) + i, load_at<Unit>(from));
    }
  };
  for (; rows.outer.size != 0; --rows.outer.size, rows.advance(rows.outer)) {
    load_at<Byte>(rows.address[1]) != 0 ? copy(rows.address[2], yes_step)
                                        : copy(rows.address[3], no_step);
  }
}

// Takes dense rows with one mask byte each, such as pixels or padded tokens, where that is quicker.
PLUCK_NOINLINE bool select_rows(MapBlock& rows) {
  const std::ptrdiff_t width = rows.inner.step[0];
  const std::ptrdiff_t bytes = rows.outer.step[0];
  if (bytes >= tuning::kLeastCopiedRowBytes) {
    for (; rows.outer.size != 0; --rows.outer.size, rows.advance(rows.outer)) {
      const int chosen = load_at<Byte>(rows.address[1]) != 0 ? 2 : 3;
      if (rows.address[chosen] == rows.address[0]) continue;
      copy_in_order(pointer_to(rows.address[0]), pointer_to(rows.address[chosen]),
                    {{rows.inner.size, width, rows.inner.step[chosen]}, {1, 0, 0}, width});
    }
    return true;
  }
  if (width == 8 || (PLUCK_HAS_VECTORS && bytes > 16)) return false;

  // Rows move in the widest units that they are aligned for, so a scalar fills a word.
  Word fills[2];
  std::uintptr_t bits = rows.address[0] | static_cast<std::uintptr_t>(bytes) | sizeof(Word);
  for (int i = 2; i < kMapOperands; ++i) {
    if (rows.inner.step[i] == 0) {
      if (rows.outer.step[i] != 0) return false;
      with_width<kNarrow>(width, [&](auto type) {
        fills[i - 2] = repeat<decltype(type)>(load_at<decltype(type)>(rows.address[i]));
      });
      rows.address[i] = address_of(&fills[i - 2]);
    }
    bits |= rows.address[i];
  }
  with_width<kNarrow>(static_cast<std::ptrdiff_t>(bits & (0 - bits)), [&](auto type) {
    using Unit = decltype(type);
    const std::ptrdiff_t units = bytes / std::ptrdiff_t{sizeof(Unit)};
    if (units == 1) return pick_rows<Unit>(rows, 1);
    if (units == 3) return pick_rows<Unit>(rows, 3);
    if (units == 2 && sizeof(Unit) == 4) return pick_rows<Unit>(rows, 2);
    if (units == 4 && sizeof(Unit) == 4) return pick_rows<Unit>(rows, 4);
    pick_rows<Unit>(rows, units);
  });
  return true;
}

}  // namespace
}  // namespace detail

using namespace detail;

Error where_out(KernelContext& ctx, const TensorView& mask, const TensorView& a,
                const TensorView& b, Output out) {
  constexpr InputSet kAnyInput = 0b111;
  Call call(ctx, "where");
  Shape shape = Access::uncleared_shape();
  if (plan(call, mask, a, b, shape) &&
      call.output(*out, shape, exactly(a.dtype()), "out", kAnyInput)) {
    set_shape(*out, shape);
    const MapLoop loop = PLUCK_FOR_ISA(ctx.isa(), select_loop)(width_of(a));
    const MapInputs inputs = {mask, a, b};
    MapBlock block;
    if (!as_one_block(ctx, *out, inputs, block)) {
      map_strided(ctx, *out, inputs, loop, nullptr);
    } else if (block.outer.size == 1) {
      loop(block, nullptr);
    } else if (kPreferSize || block.inner.step[1] != 0 || !select_rows(block)) {
      map_block(block, loop, nullptr);
    }
  }
  return call.finish();
}

Shape where_shape(const TensorView& mask, const TensorView& a, const TensorView& b) {
  Query query;
  Shape shape;
  plan(query.call(), mask, a, b, shape);
  return query.answer(shape);
}

ScratchSize where_scratch(const TensorView& mask, const TensorView& a, const TensorView& b) {
  return no_scratch(where_shape(mask, a, b));
}

}  // namespace pluck

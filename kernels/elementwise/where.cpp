#include <pluck/copy.h>

#include "kernels/common/map_loop.h"
#include "kernels/common/map_tuning.h"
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

struct Selection {
  MapLoop each_element;
  std::ptrdiff_t width;
};

// A row with one mask byte, as under a padding mask, is a copy.
void select_rows(const MapBlock& block, const void* parameters) {
  const Selection& selection = *static_cast<const Selection*>(parameters);
  const std::ptrdiff_t* const step = block.inner.step;
  if (kPreferSize || step[1] != 0 || block.inner.size < tuning::kLeastCopiedRow) {
    return selection.each_element(block, nullptr);
  }
  for (MapBlock rest = block; rest.outer.size-- > 0; rest.advance(block.outer)) {
    const int chosen = load_at<Byte>(rest.address[1]) != 0 ? 2 : 3;
    if (rest.address[chosen] == rest.address[0]) continue;
    copy_in_order(pointer_to(rest.address[0]), pointer_to(rest.address[chosen]),
                  {{block.inner.size, step[0], step[chosen]}, {1, 0, 0}, selection.width});
  }
}

}  // namespace
}  // namespace detail

using namespace detail;

Error where_out(KernelContext& ctx, const TensorView& mask, const TensorView& a,
                const TensorView& b, Output out) {
  constexpr InputSet kAnyInput = 0b111;
  Call call(ctx, "where");
  Shape shape;
  if (plan(call, mask, a, b, shape) &&
      call.output(*out, shape, exactly(a.dtype()), "out", kAnyInput)) {
    set_shape(*out, shape);
    const Selection selection{PLUCK_FOR_ISA(ctx.isa(), select_loop)(width_of(a)), width_of(a)};
    map(ctx, *out, {mask, a, b}, select_rows, &selection);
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

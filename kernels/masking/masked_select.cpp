// SPDX-License-Identifier: Apache-2.0
#include <pluck/masked.h>

#include "kernels/masking/masked_moves.h"
#include "runtime/broadcast.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

// Grows `both`, the shape of `data`, to the one that the mask broadcasts to as well.
bool plan(Call& call, const TensorView& data, const TensorView& mask, Shape& both) {
  return call.input(data, kData, "data") && call.input(mask, kMask, "mask") &&
         broadcast_with(call, both, mask.shape(), "mask");
}

}  // namespace
}  // namespace detail

using namespace detail;

Error masked_select_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                        Output out) {
  Call call(ctx, "masked_select");
  Shape both = data.shape();
  std::ptrdiff_t most = 0;
  if (plan(call, data, mask, both) && call.output_dtype(*out, exactly(data.dtype()), "out") &&
      place_selection(call, mask, both.count(), *out, most)) {
    set_length(*out, most > 0 ? pack_masked(ctx, data, both, mask, both, *out) : 0);
  }
  return call.finish();
}

Shape masked_select_shape(const TensorView& data, const TensorView& mask) {
  Query query;
  Shape both = data.shape();
  plan(query.call(), data, mask, both);
  return query.answer(list_of(both.count()));
}

ScratchSize masked_select_scratch(const TensorView& data, const TensorView& mask) {
  return no_scratch(masked_select_shape(data, mask));
}

}  // namespace pluck

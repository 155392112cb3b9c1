// SPDX-License-Identifier: Apache-2.0
#include <pluck/masked.h>

#include "kernels/layout/strided_copy.h"
#include "kernels/masking/masked_moves.h"
#include "runtime/broadcast.h"

namespace pluck {
namespace detail {
namespace {

bool plan(Call& call, const TensorView& data, const TensorView& mask, const TensorView& source) {
  return call.input(data, kData, "data") && call.input(mask, kMask, "mask") &&
         call.input(source, exactly(data.dtype()), "source") &&
         broadcasts_to(call, mask.shape(), data.shape(), "mask");
}

bool source_suffices(Call& call, const TensorView& data, const TensorView& mask,
                     const TensorView& source) {
  if (source.count() >= data.count()) return true;
  const std::ptrdiff_t needed = count_true(call.context(), mask, data.count());
  return needed <= source.count() ||
         call.fail(Error::shape_mismatch, "source", source.count(), needed);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error masked_scatter_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                         const TensorView& source, Output out) {
  Call call(ctx, "masked_scatter");
  if (plan(call, data, mask, source) &&
      call.output(*out, data.shape(), exactly(data.dtype()), "out", kFirstInput) &&
      source_suffices(call, data, mask, source)) {
    set_shape(*out, data.shape());
    copy_view(ctx, data, *out);
    if (data.count() > 0 && source.count() > 0) expand_masked(ctx, source, mask, *out);
  }
  return call.finish();
}

Shape masked_scatter_shape(const TensorView& data, const TensorView& mask,
                           const TensorView& source) {
  Query query;
  plan(query.call(), data, mask, source);
  return query.answer(data.shape());
}

ScratchSize masked_scatter_scratch(const TensorView& data, const TensorView& mask,
                                   const TensorView& source) {
  return no_scratch(masked_scatter_shape(data, mask, source));
}

}  // namespace pluck

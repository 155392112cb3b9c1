// SPDX-License-Identifier: Apache-2.0
#include <pluck/encode.h>

#include "kernels/indexing/driver/indexed_job.h"
#include "kernels/indexing/loops/encode_loops.h"
#include "kernels/indexing/loops/indexed_loops.h"
#include "kernels/layout/strided_copy.h"

namespace pluck {

using namespace detail;

namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& indices, const TensorView& values,
                            std::ptrdiff_t depth, int& axis, const IndexPolicy& policy,
                            ShapeBuilder& shape) {
  if (!(call.input(indices, kIndices, "indices") && call.input(values, kData, "values") &&
        check_policy(call, policy) &&
        (depth >= 0 || call.fail(Error::invalid_argument, "depth", depth)) &&
        call.axis(axis, indices.rank() + 1) && call.same_rank(values.rank(), 1, "values") &&
        call.same_size(values.count(), 2, "values", 0))) {
    return false;
  }
  shape.append(indices.shape(), 0, axis);
  shape.append(depth);
  shape.append(indices.shape(), axis, indices.rank());
  return true;
}

template <class Bits>
void set_items(const IndexedBlock& block) {
  const auto on = load<Bits>(block.values);
  for_each_item<AnyWidth>(
      block, [on](Byte* /*value*/, Byte* place) { store(place, on); }, [](Byte* /*value*/) {});
}

IndexedKernel choose_setter(const IndexedBlock& block) {
  IndexedKernel kernel = nullptr;
  with_width(block.item_bytes, [&](auto bits) { kernel = set_items<decltype(bits)>; });
  return kernel;
}

// A scatter of one value. Not inlined, so that its frame does not add to that of the fill.
PLUCK_NOINLINE void scatter_hot(const KernelContext& ctx, const Indexing& indexing,
                                const TensorView& indices, const Byte* on) {
  const TensorView& out = indexing.data;
  IndexedJob job(indexing, out, out, choose_setter, true);
  job.set_value(on);
  for (int i = indices.rank() - 1; i >= 0; --i) {
    job.add_outer({indices.shape()[i],
                   {0, step_of(out, i < indexing.axis ? i : i + 1), step_of(indices, i)}});
  }
  job.run(ctx, indices);
}

}  // namespace

Error one_hot_out(KernelContext& ctx, const TensorView& indices, const TensorView& values,
                  std::ptrdiff_t depth, int axis, Output out, const IndexOptions& options) {
  Call call(ctx, "one_hot");
  ShapeBuilder shape;
  IndexValidity validity = IndexValidity::in_range;
  if (plan(call, indices, values, depth, axis, options, shape) &&
      call.output(*out, shape.get(), exactly(values.dtype()), "out") &&
      check_indices(call, indices, depth, options, validity)) {
    set_shape(*out, shape.get());
    if (out->count() != 0) {
      fill_view(ctx, *out, bytes_of(values));
      const Byte* const on = bytes_of(values) + step_of(values, 0);
      const auto in_rows = [&](auto index, auto bits) {
        mark_rows<decltype(index)>(bytes_of(indices), static_cast<std::size_t>(indices.count()),
                                   bytes_of(*out), static_cast<std::size_t>(depth),
                                   load<decltype(bits)>(on));
      };
      if (validity != IndexValidity::in_range || axis != indices.rank() || may_split(ctx) ||
          !with_dense_widths<kBuiltIndices, kBuiltData & kRegisterDtypes>(indices, *out, in_rows)) {
        scatter_hot(ctx, {*out, axis, options, validity}, indices, on);
      }
    }
  }
  return call.finish();
}

Shape one_hot_shape(const TensorView& indices, const TensorView& values, std::ptrdiff_t depth,
                    int axis, const IndexOptions& options) {
  Query query;
  ShapeBuilder shape;
  plan(query.call(), indices, values, depth, axis, options, shape);
  return query.answer(shape.get());
}

ScratchSize one_hot_scratch(const TensorView& indices, const TensorView& values,
                            std::ptrdiff_t depth, int axis, const IndexOptions& options) {
  return no_scratch(one_hot_shape(indices, values, depth, axis, options));
}

}  // namespace pluck

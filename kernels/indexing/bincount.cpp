// SPDX-License-Identifier: Apache-2.0
#include "kernels/indexing/bincount.h"

#include <pluck/encode.h>

#include "kernels/indexing/driver/indexed_job.h"
#include "kernels/indexing/loops/encode_loops.h"
#include "kernels/indexing/loops/indexed_loops.h"
#include "kernels/layout/strided_copy.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& indices, std::ptrdiff_t size,
                            IndexPolicy policy) {
  return call.input(indices, kIndices, "indices") && check_policy(call, policy) &&
         (size >= 0 || call.fail(Error::invalid_argument, "size", size));
}

template <class Count>
void add_weights(const IndexedBlock& block) {
  const auto weight = load<Count>(block.values);
  const auto add = [weight](Byte* /*value*/, Byte* counter) {
    store(counter, static_cast<Count>(load<Count>(counter) + weight));
  };
  for_each_item<AnyWidth>(block, add, [](Byte* /*value*/) {});
}

IndexedKernel choose_adder(const IndexedBlock& block) {
  IndexedKernel kernel = nullptr;
  with_width<kBuiltIndices>(block.item_bytes,
                            [&](auto bits) { kernel = add_weights<decltype(bits)>; });
  return kernel;
}

// A scatter that adds. Threads would need a copy of the counts each, so it runs on one.
PLUCK_NOINLINE void add_counts(const KernelContext& ctx, const Indexing& indexing,
                               const TensorView& indices) {
  IndexedJob job(indexing, indexing.data, indexing.data, choose_adder, true);
  // Broadcast axes only multiply the counts.
  std::uint64_t weight = 1;
  job.set_value(&weight);
  for (int axis = indices.rank() - 1; axis >= 0; --axis) {
    const std::ptrdiff_t step = step_of(indices, axis);
    if (step == 0) weight *= static_cast<std::size_t>(indices.shape()[axis]);
    if (step != 0) job.add_outer({indices.shape()[axis], {0, 0, step}});
  }
  job.run(ctx, indices);
}

}  // namespace

void bincount(const KernelContext& ctx, const TensorView& indices, IndexPolicy policy,
              IndexValidity validity, const Tensor& counts) {
  const auto count_dense = [&](auto index, auto count) {
    count_positions<decltype(index), decltype(count)>(
        bytes_of(indices), static_cast<std::size_t>(indices.count()), bytes_of(counts),
        static_cast<std::size_t>(counts.count()));
  };
  if (validity == IndexValidity::in_range &&
      with_dense_widths<kBuiltIndices, kCountDtypes & kRegisterDtypes>(indices, counts,
                                                                       count_dense))
    return;
  static constexpr std::uint64_t kZero = 0;
  fill_view(ctx, counts, reinterpret_cast<const Byte*>(&kZero));
  if (indices.count() != 0) add_counts(ctx, {counts, 0, policy, validity}, indices);
}

}  // namespace detail

using namespace detail;

Error bincount_out(KernelContext& ctx, const TensorView& indices, std::ptrdiff_t size,
                   Output counts, const IndexOptions& options) {
  Call call(ctx, "bincount");
  IndexValidity validity = IndexValidity::in_range;
  if (!plan(call, indices, size, options)) return call.finish();
  const Shape shape = list_of(size);
  if (call.index_output_dtype(*counts, indices.count(), "counts") &&
      call.place(*counts, shape, "counts") &&
      check_indices(call, indices, size, options, validity)) {
    set_shape(*counts, shape);
    if (size != 0) bincount(ctx, indices, options, validity, *counts);
  }
  return call.finish();
}

Shape bincount_shape(const TensorView& indices, std::ptrdiff_t size, const IndexOptions& options) {
  Query query;
  return query.answer(plan(query.call(), indices, size, options) ? list_of(size) : Shape());
}

ScratchSize bincount_scratch(const TensorView& indices, std::ptrdiff_t size,
                             const IndexOptions& options) {
  return no_scratch(bincount_shape(indices, size, options));
}

}  // namespace pluck

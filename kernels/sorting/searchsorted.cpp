// SPDX-License-Identifier: Apache-2.0
#include <pluck/searchsorted.h>

#include "kernels/common/loop_nest.h"
#include "kernels/common/tuning.h"
#include "kernels/sorting/loops/search/search_table.h"
#include "runtime/call.h"
#include "runtime/parallel.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& table, const TensorView& values) {
  if (!call.input(table, kData, "table") || !call.input(values, exactly(table.dtype()), "values")) {
    return false;
  }
  if (table.rank() == 1) return true;
  if (!call.same_rank(table.rank(), greater(values.rank(), 1), "table")) return false;
  for (int axis = 0; axis < table.rank() - 1; ++axis) {
    if (!call.same_size(values.shape()[axis], table.shape()[axis], "values", axis)) return false;
  }
  return true;
}

// Walks a nest over the values, the indices and the rows of the table.
class Searches {
 public:
  Searches(const TensorView& table, const TensorView& values, const Tensor& indices, bool right,
           Isa isa)
      : table_(table), values_(values), indices_(indices), right_(right), isa_(isa) {
    for (int axis = values.rank() - 1; axis >= 0; --axis) {
      nest_.add_outer({values.shape()[axis],
                       {step_of(values, axis), step_of(indices, axis),
                        axis < table.rank() - 1 ? step_of(table, axis) : 0}});
    }
  }

  // One copy, and one frame, serves calls with threads and without.
  PLUCK_NOINLINE void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const int last = table_.rank() - 1;
    const std::ptrdiff_t* const step = nest_[0].step;
    for (Walk walk(nest_, begin, end); walk.next_line();) {
      // With one value for each row of the table, a line runs over the rows.
      const std::ptrdiff_t together = step[2] == 0 ? walk.columns() : 1;
      for (std::ptrdiff_t i = 0; i < walk.columns(); i += together) {
        search_table({bytes_of(table_) + walk.offset(2) + i * step[2], table_.shape()[last],
                      step_of(table_, last), bytes_of(values_) + walk.offset(0) + i * step[0],
                      together, step[0], bytes_of(indices_) + walk.offset(1) + i * step[1], step[1],
                      width_of(indices_), table_.dtype(), right_, isa_});
      }
    }
  }

 private:
  const TensorView& table_;
  const TensorView& values_;
  const Tensor& indices_;
  bool right_;
  Isa isa_;
  LoopNest nest_;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error searchsorted_out(KernelContext& ctx, const TensorView& table, const TensorView& values,
                       Output indices, const SearchsortedOptions& options) {
  Call call(ctx, "searchsorted");
  if (plan(call, table, values) && call.index_output_dtype(*indices, table.size(-1), "indices") &&
      call.place(*indices, values.shape(), "indices")) {
    set_shape(*indices, values.shape());
    if (values.count() == 0) return call.finish();
    if (table.rank() == 1 && values.is_dense() && indices->is_dense() &&
        ctx.executor() == nullptr) {
      search_table({bytes_of(table), table.count(), step_of(table, 0), bytes_of(values),
                    values.count(), width_of(values), bytes_of(*indices), width_of(*indices),
                    width_of(*indices), table.dtype(), options.right, ctx.isa()});
    } else {
      const Searches job(table, values, *indices, options.right, ctx.isa());
      parallel_for<&Searches::run>(ctx, job, values.count(), tuning::kBinarySearchCost);
    }
  }
  return call.finish();
}

Shape searchsorted_shape(const TensorView& table, const TensorView& values,
                         const SearchsortedOptions& /*options*/) {
  Query query;
  plan(query.call(), table, values);
  return query.answer(values.shape());
}

ScratchSize searchsorted_scratch(const TensorView& table, const TensorView& values,
                                 const SearchsortedOptions& options) {
  return no_scratch(searchsorted_shape(table, values, options));
}

}  // namespace pluck

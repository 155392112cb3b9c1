// topk, sort and kthvalue: the kernels that order each line along an axis.
#include <pluck/ordering.h>

#include "kernels/sorting/loops/radix_sort.h"
#include "kernels/sorting/ranked_outputs.h"

namespace pluck {
namespace detail {
namespace {

// A plan has `axis` and `k`, and says how the kernels differ.

struct TopkPlan {
  static constexpr InputSet kMayAlias = 0;
  static constexpr auto kEach = topk_line;
  int axis;
  std::ptrdiff_t k;

  PLUCK_ALWAYS_INLINE bool check_k(Call& call, std::ptrdiff_t count) const {
    return (k >= 0 && k <= count) || call.fail(Error::invalid_argument, "k", k, count);
  }
  void append_axis(ShapeBuilder& shape, int rank) const {
    if (rank > 0 || k == 0) shape.append(k);
  }
  PLUCK_ALWAYS_INLINE ScratchSize scratch(std::ptrdiff_t count, Want want) const {
    return best_k_scratch(k, count, want);
  }
};

struct SortPlan {
  static constexpr InputSet kMayAlias = kFirstInput;
  static constexpr auto kEach = sort_line;
  int axis;
  std::ptrdiff_t k = 0;

  bool check_k(Call& /*call*/, std::ptrdiff_t count) {
    k = count;
    return true;
  }
  void append_axis(ShapeBuilder& shape, int rank) const {
    if (rank > 0) shape.append(k);
  }
  static ScratchSize scratch(std::ptrdiff_t count, Want want) {
    ScratchSize size = best_k_scratch(count, count, want);
    if (count > kSmallK && position_width(count) == 4) size.best = radix_scratch(count).bytes();
    return size;
  }
};

struct KthvaluePlan {
  static constexpr InputSet kMayAlias = 0;
  static constexpr auto kEach = kthvalue_line;
  int axis;
  std::ptrdiff_t k;
  bool keepdims;

  bool check_k(Call& call, std::ptrdiff_t count) const {
    return (k >= 1 && k <= count) || call.fail(Error::invalid_argument, "k", k, count);
  }
  void append_axis(ShapeBuilder& shape, int rank) const {
    if (rank > 0 && keepdims) shape.append(1);
  }
  static ScratchSize scratch(std::ptrdiff_t /*count*/, Want /*want*/) { return {}; }
};

template <class Plan>
PLUCK_ALWAYS_INLINE bool make_plan(Call& call, const TensorView& data, Plan& plan,
                                   ShapeBuilder& shape) {
  if (!call.input(data, kData, "data") || !call.axis(plan.axis, data.rank()) ||
      !plan.check_k(call, axis_size(data, plan.axis))) {
    return false;
  }
  shape.append(data.shape(), 0, plan.axis);
  plan.append_axis(shape, data.rank());
  shape.append(data.shape(), lesser(plan.axis + 1, data.rank()), data.rank());
  return true;
}

template <class Plan>
Shape shape_of(const TensorView& data, Plan plan) {
  Query query;
  ShapeBuilder shape;
  make_plan(query.call(), data, plan, shape);
  return query.answer(shape.get());
}

template <class Plan>
ScratchSize scratch_of(const TensorView& data, Plan plan, Want want) {
  Query query;
  ShapeBuilder shape;
  const bool has_work = make_plan(query.call(), data, plan, shape) &&
                        check_want(query.call(), want) && shape.get().count() != 0;
  return query.answer(has_work ? plan.scratch(axis_size(data, plan.axis), want) : ScratchSize());
}

// Takes the scratch for one line at a time, or for several if threads can use them.
PLUCK_FAST_INLINE bool take_scratch(Call& call, ScratchSize size, LineJob& job) {
  if constexpr (kPreferSize) size.best = size.least;
  if (size.best == 0) return true;
  const ScratchSize one_line = size;
  if (const Executor* const executor = call.context().executor();
      !kPreferSize && executor != nullptr) {
    const std::size_t fitting = call.context().scratch().available() / size.best;
    if (fitting != 0) {
      job.shares = static_cast<int>(
          lesser(fitting, static_cast<std::size_t>(greater(executor->concurrency, 1))));
      // Without the slack for alignment, every share is aligned as the first.
      job.share_bytes = size.best - (kScratchAlignment - 1);
      size.best *= static_cast<std::size_t>(job.shares);
    } else if (size.least != 0) {
      job.shares = 1;
    }
  }
  ScratchArena granted;
  if (!call.scratch(size, granted)) return false;
  lend_scratch(job, granted, one_line);
  return true;
}

// Checks the call and shapes the outputs. Says whether there is anything to write.
template <class Plan>
PLUCK_NOINLINE bool accept(const CallScope& scope, Plan& plan, Tensor* values, Tensor* indices,
                           LineJob& job) {
  Call call(scope);
  ShapeBuilder builder;
  const Shape& shape = builder.get();
  if (!make_plan(call, job.data, plan, builder)) return false;
  const std::ptrdiff_t length = axis_size(job.data, plan.axis);
  if (!check_ranked_dtypes(call, job.data, length, values, indices) ||
      (values != nullptr && !call.place(*values, shape, "values", Plan::kMayAlias)) ||
      (indices != nullptr && !call.place(*indices, shape, "indices")) ||
      (shape.count() != 0 && !take_scratch(call, plan.scratch(length, want_of(indices)), job))) {
    return false;
  }
  if (values != nullptr) set_shape(*values, shape);
  if (indices != nullptr) set_shape(*indices, shape);
  job.axis = plan.axis;
  job.k = plan.k;
  return shape.count() != 0;
}

template <class Plan>
PLUCK_ALWAYS_INLINE Error order(KernelContext& ctx, const char* kernel, const TensorView& data,
                                Plan plan, Order direction, Tensor* values, Tensor* indices) {
  CallScope scope(ctx, kernel);
  LineJob job = {data,      values,    indices,
                 0,         0,         Plan::kEach,
                 direction, ctx.isa(), !std::is_same_v<Plan, KthvaluePlan>};
  if (accept(scope, plan, values, indices, job)) order_lines(ctx, job);
  return scope.finish();
}

constexpr Order order_of(bool descending) {
  return descending ? Order::greatest_first : Order::least_first;
}

}  // namespace
}  // namespace detail

using namespace detail;

Error topk_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k, OptionalOutput values,
               OptionalOutput indices, const TopkOptions& options) {
  return order(ctx, "topk", data, TopkPlan{options.axis, k}, order_of(options.largest),
               values.get(), indices.get());
}

Shape topk_shape(const TensorView& data, std::ptrdiff_t k, const TopkOptions& options) {
  return shape_of(data, TopkPlan{options.axis, k});
}

ScratchSize topk_scratch(const TensorView& data, std::ptrdiff_t k, Want want,
                         const TopkOptions& options) {
  return scratch_of(data, TopkPlan{options.axis, k}, want);
}

Error sort_out(KernelContext& ctx, const TensorView& data, OptionalOutput values,
               OptionalOutput indices, const SortOptions& options) {
  return order(ctx, "sort", data, SortPlan{options.axis}, order_of(options.descending),
               values.get(), indices.get());
}

Shape sort_shape(const TensorView& data, const SortOptions& options) {
  return shape_of(data, SortPlan{options.axis});
}

ScratchSize sort_scratch(const TensorView& data, Want want, const SortOptions& options) {
  return scratch_of(data, SortPlan{options.axis}, want);
}

Error kthvalue_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k,
                   OptionalOutput values, OptionalOutput indices, const KthvalueOptions& options) {
  return order(ctx, "kthvalue", data, KthvaluePlan{options.axis, k, options.keepdims},
               Order::least_first, values.get(), indices.get());
}

Shape kthvalue_shape(const TensorView& data, std::ptrdiff_t k, const KthvalueOptions& options) {
  return shape_of(data, KthvaluePlan{options.axis, k, options.keepdims});
}

ScratchSize kthvalue_scratch(const TensorView& data, std::ptrdiff_t k,
                             const KthvalueOptions& options) {
  return no_scratch(kthvalue_shape(data, k, options));
}

}  // namespace pluck

#include <pluck/scatter.h>

#include <new>

#include "kernels/indexing/dense_shortcuts.h"
#include "kernels/indexing/index_forms.h"
#include "kernels/indexing/loops/divide_sum.h"
#include "kernels/indexing/loops/indexed_move.h"
#include "kernels/indexing/loops/indexed_reduce.h"
#include "kernels/layout/strided_copy.h"
#include "runtime/broadcast.h"
#include "runtime/scratch_layout.h"

namespace pluck {
namespace detail {
namespace {

// The arguments of an indexed write, and what its plan finds.
struct Write {
  const TensorView& data;
  const TensorView& updates;
  Indexing indexing;
  Reduce reduce;
  bool include_self = true;
  // For index_put.
  const IntList* axes = nullptr;
  // The elements written.
  std::ptrdiff_t count = 0;
  void* scratch = nullptr;
};

bool plan_updates(Call& call, Write& write, const Shape& picked, Name name) {
  const Dtype dtype = write.data.dtype();
  if (!call.input(write.updates, exactly(dtype), name)) return false;
  if (write.reduce > Reduce::mean) {
    return call.fail(Error::invalid_argument, "reduce", static_cast<std::ptrdiff_t>(write.reduce));
  }
  if (write.reduce == Reduce::mean && dtype == Dtype::boolean) {
    return call.fail(Error::invalid_dtype, "data", static_cast<std::ptrdiff_t>(dtype));
  }
  write.count = picked.count();
  return call.valid_shape(picked, name);
}

template <class Form>
bool plan_write(Call& call, Write& write) {
  ShapeBuilder picked;
  return Form::plan(call, write.data, write.indexing, picked) &&
         plan_updates(call, write, picked.get(), "updates") &&
         call.same_shape(write.updates.shape(), picked.get(), "updates");
}

template <>
bool plan_write<ByElements>(Call& call, Write& write) {
  const TensorView& indices = *write.indexing.indices;
  return ByElements::plan(call, write.data, write.indexing) &&
         plan_updates(call, write, indices.shape(), "updates") &&
         ByElements::fits_inside(call, indices, write.updates, -1, "updates");
}

template <>
bool plan_write<ByList>(Call& call, Write& write) {
  ShapeBuilder picked;
  return ByList::plan(call, write.data, *write.axes, write.indexing, picked) &&
         plan_updates(call, write, picked.get(), "values") &&
         broadcasts_to(call, write.updates.shape(), picked.get(), "values");
}

Dtype count_dtype(const Write& write) {
  return kWideRegisters && write.count > INT32_MAX ? Dtype::u64 : Dtype::u32;
}

// The view of the counts lives in scratch too, since the stack is at its deepest while they are
// made.
constexpr std::ptrdiff_t kViewBytes = 64 + 16 * kMaxRank;
static_assert(sizeof(TensorView) <= kViewBytes);

ScratchSize scratch_for(const Write& write) {
  if (write.reduce != Reduce::mean || write.count == 0 || write.data.count() == 0) return {};
  const std::size_t bytes = ScratchLayout()
                                .add(kViewBytes, 1)
                                .add(write.data.count(), dtype_size(count_dtype(write)))
                                .bytes();
  return {bytes, bytes};
}

PLUCK_NOINLINE bool take_scratch(Call& call, Write& write) {
  ScratchArena arena;
  if (!call.scratch(scratch_for(write), arena)) return false;
  write.scratch = arena.allocate(0, kScratchAlignment);
  return true;
}

// Zeros in the shape of the data.
PLUCK_NOINLINE const TensorView& make_counts(const Write& write) {
  Byte* const counts = static_cast<Byte*>(write.scratch) + kViewBytes;
  const Dtype dtype = count_dtype(write);
  __builtin_memset(counts, 0, static_cast<std::size_t>(write.data.count()) * dtype_size(dtype));
  return *new (write.scratch) TensorView({counts, dtype}, write.data.shape());
}

// One pass of `kernel` over the picked elements of `indexed`; without one, they are replaced.
template <class Form>
PLUCK_NOINLINE void pass(const KernelContext& ctx, const Write& write, const TensorView& indexed,
                         IndexedKernel kernel) {
  constexpr bool kHasPairs = !kPreferSize && std::is_same_v<Form, ByTuples>;
  static constexpr IndexedAction kReplace{choose_writer, kHasPairs ? choose_pair_writer : nullptr,
                                          true};
  static constexpr IndexedAction kReduce{nullptr, nullptr, true};
  IndexedJob job(write.indexing, indexed, write.updates, kernel == nullptr ? kReplace : kReduce,
                 kernel);
  Form::bind(job, indexed, write.updates);
  job.run(ctx);
}

PLUCK_NOINLINE void divide_by_counts(const Write& write, const Tensor& out,
                                     const TensorView& counts) {
  LoopNest nest;
  add_outer_axes(nest, out, 0, out.rank());
  const Byte* count = bytes_of(counts);
  for (Walk walk(nest); walk.next_line();) {
    for (std::ptrdiff_t i = 0; i < walk.columns(); ++i, count += width_of(counts)) {
      const std::size_t updates =
          width_of(counts) == 4 ? load<std::uint32_t>(count) : load<std::size_t>(count);
      if (updates == 0) continue;
      divide_sum(bytes_of(out) + walk.offset(0) + i * nest[0].step[0], out.dtype(),
                 updates + (write.include_self ? 1 : 0));
    }
  }
}

template <class Form>
PLUCK_ALWAYS_INLINE void apply_updates(const KernelContext& ctx, const Write& write,
                                       const Tensor& out) {
  if (write.reduce == Reduce::replace) return pass<Form>(ctx, write, out, nullptr);
  for (int turn = 0; const IndexedKernel kernel =
                         reducing_pass(write.reduce, out.dtype(), write.include_self, turn);
       ++turn) {
    pass<Form>(ctx, write, out, kernel);
  }
  if (write.reduce == Reduce::mean) {
    const TensorView& counts = make_counts(write);
    pass<Form>(ctx, write, counts, count_items);
    divide_by_counts(write, out, counts);
  }
}

template <class Form>
PLUCK_NOINLINE bool accept(const CallScope& scope, Write& write, Tensor& out) {
  Call call(scope);
  if (!plan_write<Form>(call, write) ||
      !call.output(out, write.data.shape(), exactly(write.data.dtype()), "out", kFirstInput) ||
      (write.reduce == Reduce::mean && !take_scratch(call, write)) ||
      !Form::check(call, write.data, write.indexing)) {
    return false;
  }
  set_shape(out, write.data.shape());
  return true;
}

template <class Form>
PLUCK_ALWAYS_INLINE Error run(KernelContext& ctx, const char* kernel, Write&& write, Tensor& out) {
  CallScope scope(ctx, kernel);
  if (accept<Form>(scope, write, out) && out.count() != 0) {
    if (out.data() != write.data.data()) copy_view(ctx, write.data, out);
    if (write.count != 0) apply_updates<Form>(ctx, write, out);
  }
  return scope.finish();
}

template <class Form>
Shape query_shape(Write write) {
  Query query;
  plan_write<Form>(query.call(), write);
  return query.answer(write.data.shape());
}

template <class Form>
ScratchSize query_scratch(Write write) {
  Query query;
  plan_write<Form>(query.call(), write);
  return query.answer(scratch_for(write));
}

PLUCK_ALWAYS_INLINE Write describe(const TensorView& data, const TensorView& indices,
                                   const TensorView& updates, int axis,
                                   const ScatterElementsOptions& options) {
  return {data, updates, indexing_by(indices, axis, 0, options), options.reduce,
          options.include_self};
}

PLUCK_ALWAYS_INLINE Write describe(const TensorView& data, const TensorView& indices,
                                   const TensorView& updates, int axis,
                                   const ScatterOptions& options) {
  return {data, updates, indexing_by(indices, axis, 0, options), options.reduce};
}

PLUCK_ALWAYS_INLINE Write describe(const TensorView& data, const TensorView& values,
                                   const TensorList& indices, const IntList& axes,
                                   const ScatterOptions& options) {
  return {data, values, ByList::indexing_by(indices, options), options.reduce, true, &axes};
}

}  // namespace
}  // namespace detail

using namespace detail;

Error scatter_elements_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                           const TensorView& updates, int axis, Output out,
                           const ScatterElementsOptions& options) {
  return run<ByElements>(ctx, "scatter_elements", describe(data, indices, updates, axis, options),
                         *out);
}

Shape scatter_elements_shape(const TensorView& data, const TensorView& indices,
                             const TensorView& updates, int axis,
                             const ScatterElementsOptions& options) {
  return query_shape<ByElements>(describe(data, indices, updates, axis, options));
}

ScratchSize scatter_elements_scratch(const TensorView& data, const TensorView& indices,
                                     const TensorView& updates, int axis,
                                     const ScatterElementsOptions& options) {
  return query_scratch<ByElements>(describe(data, indices, updates, axis, options));
}

Error scatter_slices_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                         const TensorView& updates, int axis, Output out,
                         const ScatterOptions& options) {
  if (!kPreferSize && options.reduce == Reduce::replace &&
      try_dense_update(ctx, data, indices, updates, axis, *out, options)) {
    return Error::ok;
  }
  return run<BySlices>(ctx, "scatter_slices", describe(data, indices, updates, axis, options),
                       *out);
}

Shape scatter_slices_shape(const TensorView& data, const TensorView& indices,
                           const TensorView& updates, int axis, const ScatterOptions& options) {
  return query_shape<BySlices>(describe(data, indices, updates, axis, options));
}

ScratchSize scatter_slices_scratch(const TensorView& data, const TensorView& indices,
                                   const TensorView& updates, int axis,
                                   const ScatterOptions& options) {
  return query_scratch<BySlices>(describe(data, indices, updates, axis, options));
}

Error scatter_nd_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                     const TensorView& updates, Output out, const ScatterOptions& options) {
  return run<ByTuples>(ctx, "scatter_nd", describe(data, indices, updates, 0, options), *out);
}

Shape scatter_nd_shape(const TensorView& data, const TensorView& indices, const TensorView& updates,
                       const ScatterOptions& options) {
  return query_shape<ByTuples>(describe(data, indices, updates, 0, options));
}

ScratchSize scatter_nd_scratch(const TensorView& data, const TensorView& indices,
                               const TensorView& updates, const ScatterOptions& options) {
  return query_scratch<ByTuples>(describe(data, indices, updates, 0, options));
}

Error index_put_out(KernelContext& ctx, const TensorView& data, const TensorView& values,
                    const TensorList& indices, const IntList& axes, Output out,
                    const ScatterOptions& options) {
  return run<ByList>(ctx, "index_put", describe(data, values, indices, axes, options), *out);
}

Shape index_put_shape(const TensorView& data, const TensorView& values, const TensorList& indices,
                      const IntList& axes, const ScatterOptions& options) {
  return query_shape<ByList>(describe(data, values, indices, axes, options));
}

ScratchSize index_put_scratch(const TensorView& data, const TensorView& values,
                              const TensorList& indices, const IntList& axes,
                              const ScatterOptions& options) {
  return query_scratch<ByList>(describe(data, values, indices, axes, options));
}

}  // namespace pluck

#include <pluck/scatter.h>

#include "kernels/engines/dense_shortcuts.h"
#include "kernels/engines/index_forms.h"
#include "kernels/engines/strided_copy.h"
#include "kernels/micro/indexed_move.h"
#include "kernels/micro/indexed_reduce.h"
#include "runtime/broadcast.h"
#include "runtime/scratch_layout.h"

namespace pluck {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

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
  return picked.ok() || call.fail(picked.error(), name);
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

ScratchSize scratch_for(const Write& write) {
  if (write.reduce != Reduce::mean || write.count == 0) return {};
  const std::size_t bytes =
      ScratchLayout().add(write.data.count(), dtype_size(count_dtype(write))).bytes();
  return {bytes, bytes};
}

PLUCK_NOINLINE bool take_counts(Call& call, const Write& write, void*& counts) {
  ScratchArena arena;
  const ScratchSize size = scratch_for(write);
  if (!call.scratch(size, arena)) return false;
  if (size.least != 0)
    counts = take<Byte>(arena, static_cast<std::ptrdiff_t>(size.least - (kScratchAlignment - 1)));
  return true;
}

// One pass of `kernel` over the picked elements of `indexed`; without one, they are replaced.
using Pass = void (*)(const KernelContext& ctx, const Write& write, const TensorView& indexed,
                      IndexedKernel kernel);

template <class Form>
PLUCK_NOINLINE void pass(const KernelContext& ctx, const Write& write, const TensorView& indexed,
                         IndexedKernel kernel) {
  constexpr bool kHasPairs = !kPreferSize && std::is_same_v<Form, ByTuples>;
  const bool moves = kernel == nullptr;
  const IndexedAction action{moves ? choose_writer : nullptr,
                             kHasPairs && moves ? choose_pair_writer : nullptr, kernel, true};
  IndexedJob job(write.indexing, indexed, write.updates, action);
  Form::bind(job, indexed, write.updates);
  job.run(ctx);
}

PLUCK_NOINLINE void divide_by_counts(const Write& write, const Tensor& out,
                                     const TensorView& counts) {
  LoopNest nest;
  wrap_axes(nest, out, 0, out.rank());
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

PLUCK_NOINLINE void finish_mean(const KernelContext& ctx, const Write& write, const Tensor& out,
                                void* memory, Pass run_pass) {
  const TensorView counts({memory, count_dtype(write)}, out.shape());
  __builtin_memset(memory, 0, static_cast<std::size_t>(counts.count() * width_of(counts)));
  run_pass(ctx, write, counts, count_items);
  divide_by_counts(write, out, counts);
}

PLUCK_NOINLINE void reduce_updates(const KernelContext& ctx, const Write& write, const Tensor& out,
                                   Pass run_pass) {
  if (write.include_self)
    return run_pass(ctx, write, out, reducing_kernel(write.reduce, out.dtype()));
  for (const IndexedKernel kernel : passes_without_self(write.reduce, out.dtype()).pass) {
    if (kernel != nullptr) run_pass(ctx, write, out, kernel);
  }
}

template <class Form>
PLUCK_NOINLINE bool accept(const CallScope& scope, Write& write, Tensor& out, void*& counts) {
  constexpr InputSet kInPlaceOfData = 1;
  Call call(scope);
  if (!plan_write<Form>(call, write) ||
      !call.output(out, write.data.shape(), exactly(write.data.dtype()), "out", kInPlaceOfData) ||
      (write.reduce == Reduce::mean && !take_counts(call, write, counts)) ||
      !Form::check(call, write.data, write.indexing)) {
    return false;
  }
  set_shape(out, write.data.shape());
  return true;
}

template <class Form>
PLUCK_ALWAYS_INLINE Error run(KernelContext& ctx, const char* kernel, Write write, Tensor& out) {
  CallScope scope(ctx, kernel);
  void* counts = nullptr;
  if (accept<Form>(scope, write, out, counts) && out.count() != 0) {
    if (out.data() != write.data.data()) copy_view(ctx, write.data, out);
    if (write.count != 0 && write.reduce == Reduce::replace) {
      pass<Form>(ctx, write, out, nullptr);
    } else if (write.count != 0) {
      reduce_updates(ctx, write, out, pass<Form>);
      if (counts != nullptr) finish_mean(ctx, write, out, counts, pass<Form>);
    }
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

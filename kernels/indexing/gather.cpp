#include <pluck/gather.h>

#include "kernels/indexing/dense_shortcuts.h"
#include "kernels/indexing/gather_compact.h"
#include "kernels/indexing/index_forms.h"
#include "kernels/indexing/loops/indexed_move.h"

namespace pluck {
namespace detail {
namespace {

// Checks the output and the indices' values, after a plan that found `picked`, and shapes the
// output.
template <class Form>
PLUCK_ALWAYS_INLINE bool accept_output(Call& call, const TensorView& data, Indexing& indexing,
                                       const Shape& picked, Tensor& out) {
  if (!call.output(out, picked, exactly(data.dtype()), "out") ||
      !Form::check(call, data, indexing)) {
    return false;
  }
  set_shape(out, picked);
  return out.count() != 0;
}

template <class Form>
PLUCK_ALWAYS_INLINE bool accept(const CallScope& scope, const TensorView& data, Indexing& indexing,
                                Tensor& out) {
  Call call(scope);
  if constexpr (std::is_same_v<Form, ByElements>) {
    return Form::plan(call, data, indexing) &&
           accept_output<Form>(call, data, indexing, indexing.indices->shape(), out);
  } else {
    ShapeBuilder picked;
    return Form::plan(call, data, indexing, picked) &&
           accept_output<Form>(call, data, indexing, picked.get(), out);
  }
}

// Its frame is gone by the time that the list is decoded, which takes more stack than one tensor.
PLUCK_NOINLINE bool accept_list(const CallScope& scope, const TensorView& data, const IntList& axes,
                                Indexing& indexing, Tensor& out) {
  Call call(scope);
  ShapeBuilder picked;
  return ByList::plan(call, data, axes, indexing, picked) &&
         accept_output<ByList>(call, data, indexing, picked.get(), out);
}

template <class Form>
PLUCK_ALWAYS_INLINE void move_picked(const KernelContext& ctx, const TensorView& data,
                                     const Indexing& indexing, const Tensor& out) {
  constexpr bool kByElements = std::is_same_v<Form, ByElements>;
  if constexpr (kPreferSize && (kByElements || std::is_same_v<Form, BySlices>)) {
    gather_compactly(indexing, data, out, kByElements);
  } else {
    constexpr bool kHasPairs = !kPreferSize && std::is_same_v<Form, ByTuples>;
    static constexpr IndexedAction kRead{choose_reader, kHasPairs ? choose_pair_reader : nullptr,
                                         false};
    IndexedJob job(indexing, data, out, kRead);
    Form::bind(job, data, out);
    job.run(ctx);
  }
}

PLUCK_NOINLINE void move_listed(const KernelContext& ctx, const TensorView& data,
                                const Indexing& indexing, const Tensor& out) {
  move_picked<ByList>(ctx, data, indexing, out);
}

template <class Form>
PLUCK_ALWAYS_INLINE Error read(KernelContext& ctx, const char* kernel, const TensorView& data,
                               Indexing&& indexing, Tensor& out) {
  CallScope scope(ctx, kernel);
  if (accept<Form>(scope, data, indexing, out)) move_picked<Form>(ctx, data, indexing, out);
  return scope.finish();
}

template <class Form>
Shape shape_of_slices(const TensorView& data, Indexing indexing) {
  Query query;
  ShapeBuilder picked;
  Form::plan(query.call(), data, indexing, picked);
  return query.answer(picked.get());
}

}  // namespace
}  // namespace detail

using namespace detail;

Error gather_out(KernelContext& ctx, const TensorView& data, const TensorView& indices, int axis,
                 Output out, const GatherOptions& options) {
  if (!kPreferSize && options.batch_dims == 0 &&
      try_dense_gather(ctx, data, indices, axis, *out, options)) {
    return Error::ok;
  }
  return read<BySlices>(ctx, "gather", data,
                        indexing_by(indices, axis, options.batch_dims, options), *out);
}

Shape gather_shape(const TensorView& data, const TensorView& indices, int axis,
                   const GatherOptions& options) {
  return shape_of_slices<BySlices>(data, indexing_by(indices, axis, options.batch_dims, options));
}

ScratchSize gather_scratch(const TensorView& data, const TensorView& indices, int axis,
                           const GatherOptions& options) {
  return no_scratch(gather_shape(data, indices, axis, options));
}

Error gather_elements_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                          int axis, Output out, const IndexOptions& options) {
  if (!kPreferSize && try_dense_gather_elements(ctx, data, indices, axis, *out, options)) {
    return Error::ok;
  }
  return read<ByElements>(ctx, "gather_elements", data, indexing_by(indices, axis, 0, options),
                          *out);
}

Shape gather_elements_shape(const TensorView& data, const TensorView& indices, int axis,
                            const IndexOptions& options) {
  Query query;
  Indexing indexing = indexing_by(indices, axis, 0, options);
  ByElements::plan(query.call(), data, indexing);
  return query.answer(indices.shape());
}

ScratchSize gather_elements_scratch(const TensorView& data, const TensorView& indices, int axis,
                                    const IndexOptions& options) {
  return no_scratch(gather_elements_shape(data, indices, axis, options));
}

Error gather_nd_out(KernelContext& ctx, const TensorView& data, const TensorView& indices,
                    Output out, const GatherOptions& options) {
  return read<ByTuples>(ctx, "gather_nd", data,
                        indexing_by(indices, 0, options.batch_dims, options), *out);
}

Shape gather_nd_shape(const TensorView& data, const TensorView& indices,
                      const GatherOptions& options) {
  return shape_of_slices<ByTuples>(data, indexing_by(indices, 0, options.batch_dims, options));
}

ScratchSize gather_nd_scratch(const TensorView& data, const TensorView& indices,
                              const GatherOptions& options) {
  return no_scratch(gather_nd_shape(data, indices, options));
}

Error index_out(KernelContext& ctx, const TensorView& data, const TensorList& indices,
                const IntList& axes, Output out, const IndexOptions& options) {
  Indexing indexing = ByList::indexing_by(indices, options);
  CallScope scope(ctx, "index");
  if (accept_list(scope, data, axes, indexing, *out)) move_listed(ctx, data, indexing, *out);
  return scope.finish();
}

Shape index_shape(const TensorView& data, const TensorList& indices, const IntList& axes,
                  const IndexOptions& options) {
  Query query;
  Indexing indexing = ByList::indexing_by(indices, options);
  ShapeBuilder picked;
  ByList::plan(query.call(), data, axes, indexing, picked);
  return query.answer(picked.get());
}

ScratchSize index_scratch(const TensorView& data, const TensorList& indices, const IntList& axes,
                          const IndexOptions& options) {
  return no_scratch(index_shape(data, indices, axes, options));
}

}  // namespace pluck

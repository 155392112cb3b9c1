#include <pluck/gather.h>

#include "kernels/engines/dense_shortcuts.h"
#include "kernels/engines/gather_compact.h"
#include "kernels/engines/index_forms.h"
#include "kernels/micro/indexed_move.h"

namespace pluck {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

// `plan(call, picked)` checks the arguments, and returns the picked shape or null.
template <class Form, class Plan>
PLUCK_ALWAYS_INLINE Error read(KernelContext& ctx, const char* kernel, const TensorView& data,
                               Indexing& indexing, Tensor& out, Plan plan) {
  CallScope scope(ctx, kernel);
  bool accepted = false;
  {
    Call call(scope);
    ShapeBuilder picked;
    const Shape* const shape = plan(call, picked);
    accepted = shape != nullptr && call.output(out, *shape, exactly(data.dtype()), "out") &&
               Form::check(call, data, indexing);
    if (accepted) set_shape(out, *shape);
  }
  constexpr bool kByElements = std::is_same_v<Form, ByElements>;
  if constexpr (kPreferSize && (kByElements || std::is_same_v<Form, BySlices>)) {
    if (accepted) gather_compactly(indexing, data, out, kByElements);
  } else if (accepted && out.count() != 0) {
    constexpr bool kHasPairs = !kPreferSize && std::is_same_v<Form, ByTuples>;
    static constexpr IndexedAction kRead{choose_reader, kHasPairs ? choose_pair_reader : nullptr,
                                         false};
    IndexedJob job(indexing, data, out, kRead);
    Form::bind(job, data, out);
    job.run(ctx);
  }
  return scope.finish();
}

template <class Form>
PLUCK_ALWAYS_INLINE Error read_slices(KernelContext& ctx, const char* kernel,
                                      const TensorView& data, Indexing&& indexing, Tensor& out) {
  return read<Form>(ctx, kernel, data, indexing, out,
                    [&](Call& call, ShapeBuilder& picked) PLUCK_INLINE_LAMBDA {
                      return Form::plan(call, data, indexing, picked) ? &picked.get() : nullptr;
                    });
}

template <class Form>
Shape shape_of_slices(const TensorView& data, Indexing indexing) {
  Query query;
  ShapeBuilder picked;
  Form::plan(query.call(), data, indexing, picked);
  return query.answer(picked.get());
}

}  // namespace

Error gather_out(KernelContext& ctx, const TensorView& data, const TensorView& indices, int axis,
                 Output out, const GatherOptions& options) {
  if (!kPreferSize && options.batch_dims == 0 &&
      try_dense_gather(ctx, data, indices, axis, *out, options)) {
    return Error::ok;
  }
  return read_slices<BySlices>(ctx, "gather", data,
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
  if (!kPreferSize && try_dense_gather_elements(ctx, data, indices, axis, *out, options))
    return Error::ok;
  Indexing indexing = indexing_by(indices, axis, 0, options);
  return read<ByElements>(ctx, "gather_elements", data, indexing, *out,
                          [&](Call& call, ShapeBuilder& /*unused*/) PLUCK_INLINE_LAMBDA {
                            return ByElements::plan(call, data, indexing) ? &indices.shape()
                                                                          : nullptr;
                          });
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
  return read_slices<ByTuples>(ctx, "gather_nd", data,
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
  return read<ByList>(ctx, "index", data, indexing, *out,
                      [&](Call& call, ShapeBuilder& picked) PLUCK_INLINE_LAMBDA {
                        return ByList::plan(call, data, axes, indexing, picked) ? &picked.get()
                                                                                : nullptr;
                      });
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

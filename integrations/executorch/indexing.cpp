// SPDX-License-Identifier: Apache-2.0
// The operators that read or write by index.
#include "integrations/executorch/operator_call.h"

namespace pluck::et::native {
namespace {

// PyTorch lets indices count from the end only in `index` and `index_put`.
template <class Options>
constexpr Options kNoNegatives = Options().set_wrap_negative(false);

// ATen's list of optional indices as pluck takes it. A mask stands for the coordinates of its hits
// along as many axes as it has.
class AdvancedIndices {
 public:
  AdvancedIndices(OperatorCall& call, const TensorView& data, EtIndices indices) {
    int axis = 0;
    for (const std::optional<EtTensor>& entry : indices) {
      const TensorView index = entry ? call.view(*entry) : TensorView();
      const bool is_mask = entry && (index.dtype() == Dtype::boolean || index.dtype() == Dtype::u8);
      const int end = axis + (is_mask ? index.rank() : 1);
      if (!call.require(end > axis && end <= data.rank(), Error::shape_mismatch, "indices", end,
                        data.rank())) {
        return;
      }
      if (is_mask) {
        add_mask(call, data, index, axis);
      } else if (entry) {
        add(index, axis);
      }
      axis = end;
    }
  }
  AdvancedIndices(const AdvancedIndices&) = delete;
  AdvancedIndices& operator=(const AdvancedIndices&) = delete;

  const TensorList& list() const { return list_; }
  const IntList& axes() const { return axes_; }

 private:
  void add(const TensorView& index, int axis) {
    views_[axis] = index;
    list_.push_back(&views_[axis]);
    axes_.push_back(axis);
  }

  void add_mask(OperatorCall& call, const TensorView& data, const TensorView& mask, int axis) {
    for (int i = 0; i < mask.rank(); ++i) {
      call.require(mask.size(i) == data.size(axis + i), Error::shape_mismatch, "mask", mask.size(i),
                   data.size(axis + i));
    }
    const std::ptrdiff_t hits = call.count_nonzero(mask);
    Tensor coordinates = call.temporary(kOwnIndexDtype, {mask.rank(), hits});
    pluck::nonzero_out(call.ctx(), mask, coordinates, none,
                       NonzeroOptions().set_layout(NonzeroLayout::columns).set_size(hits));
    for (int i = 0; i < mask.rank(); ++i) add(coordinates.select(0, i), axis + i);
  }

  TensorView views_[kMaxRank];
  TensorList list_ = TensorList::of(nullptr, 0);
  IntList axes_;
};

// PyTorch reads no index into an empty tensor, but refuses any along an empty axis.
OutOfRange policy_for(const TensorView& data) {
  return data.count() == 0 ? OutOfRange::clamp : OutOfRange::error;
}

// `data[...] = values`, as a write to the one position of a new axis. Its views stay out of the
// caller's frame, which is large already.
__attribute__((noinline)) void put_everywhere(OperatorCall& call, const TensorView& data,
                                              const TensorView& values, const Tensor& result,
                                              const ScatterOptions& options) {
  const Slot zero;
  const TensorView index({zero.bytes, call.dtype_for(kOwnIndexDtype)}, Shape());
  pluck::index_put_out(call.ctx(), data.unsqueeze(0), values, {index}, {0}, result.unsqueeze(0),
                       options);
}

// PyTorch accepts an empty index of any shape in `gather` and `scatter`, but still checks `dim`.
bool is_empty_along(const TensorView& data, int axis, const TensorView& index) {
  const int axes = std::max(data.rank(), 1);
  return index.ok() && index.count() == 0 && axis >= -axes && axis < axes;
}

void scatter(OperatorCall& call, const TensorView& data, std::int64_t dim, const TensorView& index,
             const TensorView& updates, Reduce reduce, EtTensor& out) {
  const int axis = saturate<int>(dim);
  Tensor result = call.result(out, data.shape());
  if (is_empty_along(data, axis, index)) {
    copy_out(call.ctx(), data, result);
    return;
  }
  scatter_elements_out(call.ctx(), data, index, updates, axis, result,
                       ScatterElementsOptions().set_wrap_negative(false).set_reduce(reduce));
}

// PyTorch sums f16 and bf16 in f32, and rounds once. Returns false, having written nothing, if
// there is no memory for that.
bool scatter_add_in_f32(OperatorCall& call, const TensorView& data, int axis,
                        const TensorView& index, const TensorView& updates, EtTensor& out) {
  const auto options = ScatterElementsOptions().set_wrap_negative(false).set_reduce(Reduce::add);
  if (!has_data_dtype(Dtype::f32) || (data.dtype() != Dtype::f16 && data.dtype() != Dtype::bf16) ||
      call.dtype_for(out.scalar_type()) != data.dtype() || index.count() == 0 ||
      !scatter_elements_shape(data, index, updates, axis, options).ok()) {
    return false;
  }
  const auto count =
      static_cast<std::uint64_t>(data.count()) + static_cast<std::uint64_t>(updates.count());
  if (count > SIZE_MAX / sizeof(float)) return false;
  auto* const memory =
      static_cast<float*>(call.try_allocate(static_cast<std::size_t>(count) * sizeof(float)));
  if (memory == nullptr) return false;
  Tensor sums = Tensor::fixed(memory, data.shape());
  Tensor terms = Tensor::fixed(memory + data.count(), updates.shape());
  cast_out(call.ctx(), data, sums);
  cast_out(call.ctx(), updates, terms);
  scatter_elements_out(call.ctx(), sums, index, terms, axis, sums, options);
  cast_out(call.ctx(), sums, call.result(out, data.shape()));
  return true;
}

}  // namespace

EtTensor& gather_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                     const EtTensor& index, bool /*sparse_grad*/, EtTensor& out) {
  OperatorCall call(context, "gather");
  const TensorView data = call.view(self);
  const TensorView indices = call.view(index);
  const int axis = saturate<int>(dim);
  Tensor result = call.result(out, indices.shape());
  if (!is_empty_along(data, axis, indices)) {
    gather_elements_out(call.ctx(), data, indices, axis, result, kNoNegatives<IndexOptions>);
  }
  return out;
}

EtTensor& index_select_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                           const EtTensor& index, EtTensor& out) {
  OperatorCall call(context, "index_select");
  const TensorView data = call.view(self);
  TensorView indices = call.view(index);
  call.require(indices.rank() <= 1, Error::shape_mismatch, "index", indices.rank(), 1);
  // The result always has the rank of the data.
  if (indices.rank() != std::min(data.rank(), 1)) {
    indices = indices.reshape(data.rank() > 0 ? Shape(1) : Shape());
  }
  const int axis = saturate<int>(dim);
  pluck::gather_out(call.ctx(), data, indices, axis,
                    call.result(out, gather_shape(data, indices, axis)),
                    kNoNegatives<GatherOptions>);
  return out;
}

EtTensor& embedding_out(EtContext& context, const EtTensor& weight, const EtTensor& indices,
                        std::int64_t /*padding_idx*/, bool /*scale_grad_by_freq*/, bool /*sparse*/,
                        EtTensor& out) {
  OperatorCall call(context, "embedding");
  const TensorView table = call.view(weight);
  const TensorView rows = call.view(indices);
  call.require(table.rank() == 2, Error::shape_mismatch, "weight", table.rank(), 2);
  pluck::gather_out(call.ctx(), table, rows, 0, call.result(out, gather_shape(table, rows, 0)),
                    kNoNegatives<GatherOptions>);
  return out;
}

EtTensor& index_out(EtContext& context, const EtTensor& self, EtIndices indices, EtTensor& out) {
  OperatorCall call(context, "index");
  const TensorView data = call.view(self);
  const AdvancedIndices by(call, data, indices);
  const bool is_whole = by.list().size() == 0;
  Tensor result =
      call.result(out, is_whole ? data.shape() : index_shape(data, by.list(), by.axes()));
  if (is_whole) {
    copy_out(call.ctx(), data, result);
  } else {
    pluck::index_out(call.ctx(), data, by.list(), by.axes(), result,
                     IndexOptions().set_out_of_range(policy_for(data)));
  }
  return out;
}

EtTensor& index_put_out(EtContext& context, const EtTensor& self, EtIndices indices,
                        const EtTensor& values, bool accumulate, EtTensor& out) {
  OperatorCall call(context, "index_put");
  const TensorView data = call.view(self);
  const AdvancedIndices by(call, data, indices);
  const TensorView updates = call.view(values);
  Tensor result = call.result(out, data.shape());
  const auto options = ScatterOptions()
                           .set_reduce(accumulate ? Reduce::add : Reduce::replace)
                           .set_out_of_range(policy_for(data));
  if (by.list().size() == 0) {
    put_everywhere(call, data, updates, result, options);
  } else {
    pluck::index_put_out(call.ctx(), data, updates, by.list(), by.axes(), result, options);
  }
  return out;
}

EtTensor& index_put_in_place(EtContext& context, EtTensor& self, EtIndices indices,
                             const EtTensor& values, bool accumulate) {
  return index_put_out(context, self, indices, values, accumulate, self);
}

EtTensor& scatter_src_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                          const EtTensor& index, const EtTensor& src, EtTensor& out) {
  OperatorCall call(context, "scatter");
  scatter(call, call.view(self), dim, call.view(index), call.view(src), Reduce::replace, out);
  return out;
}

EtTensor& scatter_value_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                            const EtTensor& index, const EtScalar& value, EtTensor& out) {
  OperatorCall call(context, "scatter");
  const TensorView data = call.view(self);
  const TensorView indices = call.view(index);
  Slot slot;
  scatter(call, data, dim, indices, call.scalar(value, data, slot).broadcast(indices.shape()),
          Reduce::replace, out);
  return out;
}

EtTensor& scatter_add_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                          const EtTensor& index, const EtTensor& src, EtTensor& out) {
  OperatorCall call(context, "scatter_add");
  const TensorView data = call.view(self);
  const TensorView indices = call.view(index);
  const TensorView updates = call.view(src);
  if (!scatter_add_in_f32(call, data, saturate<int>(dim), indices, updates, out)) {
    scatter(call, data, dim, indices, updates, Reduce::add, out);
  }
  return out;
}

EtTensor& permute_copy_out(EtContext& context, const EtTensor& self,
                           executorch::aten::ArrayRef<std::int64_t> dims, EtTensor& out) {
  OperatorCall call(context, "permute_copy");
  const TensorView data = call.view(self);
  const IntList order = IntList::of(dims.data(), dims.size());
  transpose_out(call.ctx(), data, order, call.result(out, transpose_shape(data, order)));
  return out;
}

}  // namespace pluck::et::native

#include "integrations/executorch/operator_call.h"

#include <executorch/runtime/core/exec_aten/util/tensor_util.h>
#include <pluck/executorch.h>

#include <cstring>

namespace pluck::et {
namespace {

using EtError = executorch::runtime::Error;

std::optional<Dtype> to_dtype(EtDtype dtype) {
  // In the order of Dtype.
  constexpr EtDtype kDtypes[kDtypeCount] = {
      EtDtype::Bool,     EtDtype::Char,   EtDtype::Byte,  EtDtype::Short,  EtDtype::UInt16,
      EtDtype::Int,      EtDtype::UInt32, EtDtype::Long,  EtDtype::UInt64, EtDtype::Half,
      EtDtype::BFloat16, EtDtype::Float,  EtDtype::Double};
  const EtDtype* const found = std::find(kDtypes, kDtypes + kDtypeCount, dtype);
  if (found == kDtypes + kDtypeCount) return std::nullopt;
  return static_cast<Dtype>(found - kDtypes);
}

EtError to_et_error(Error error) {
  if (error == Error::dtype_not_built) return EtError::NotSupported;
  if (error == Error::scratch_too_small) return EtError::MemoryAllocationFailed;
  return EtError::InvalidArgument;
}

template <class T>
void put(Slot& slot, T value) {
  std::memcpy(slot.bytes, &value, sizeof value);
}

}  // namespace

__attribute__((weak)) void prepare_context(KernelContext& /*ctx*/) {}

bool is_supported(const EtTensor& tensor) {
  constexpr unsigned kBuilt = (PLUCK_DATA_DTYPES) | (PLUCK_INDEX_DTYPES) | PLUCK_BUILD_BOOL;
  const std::optional<Dtype> dtype = to_dtype(tensor.scalar_type());
  return dtype && (kBuilt >> static_cast<unsigned>(*dtype) & 1U) != 0 && tensor.dim() <= kMaxRank;
}

OperatorCall::OperatorCall(EtContext& context, const char* name) : context_(context), name_(name) {
  prepare_context(ctx_);
}

OperatorCall::~OperatorCall() {
  if (ctx_.ok()) return;
#if ET_LOG_ENABLED
  char text[160];
  format_failure(ctx_.failure(), text, sizeof text);
  ET_LOG(Error, "aten::%s: pluck: %s", name_, text);
#endif
  context_.fail(to_et_error(ctx_.error()));
}

bool OperatorCall::require(bool condition, Error code, const char* argument, std::int64_t value,
                           std::int64_t limit) {
  if (!condition) ctx_.fail({code, false, name_, argument, value, limit});
  return ctx_.ok();
}

Dtype OperatorCall::dtype_for(EtDtype dtype) {
  const std::optional<Dtype> own = to_dtype(dtype);
  require(own.has_value(), Error::dtype_not_built, "ScalarType", kDtypeCount);
  return own.value_or(Dtype::boolean);
}

Tensor OperatorCall::view(const EtTensor& tensor) {
  const Buffer buffer(tensor.mutable_data_ptr(), dtype_for(tensor.scalar_type()));
  if (!require(tensor.dim() <= kMaxRank, Error::invalid_tensor, "rank", tensor.dim(), kMaxRank)) {
    return {};
  }
  const auto rank = static_cast<std::size_t>(tensor.dim());
  const Shape shape = Shape::of(tensor.sizes().data(), rank);
  // Most tensors are dense, and those take less checking.
  const auto* const strides = tensor.strides().data();
  bool is_dense = true;
  std::ptrdiff_t dense_stride = 1;
  for (int axis = strides != nullptr ? shape.rank() - 1 : -1; axis >= 0; --axis) {
    is_dense = is_dense && strides[axis] == dense_stride;
    dense_stride *= shape[axis];
  }
  return is_dense ? Tensor::fixed(buffer, shape)
                  : Tensor::fixed(buffer, shape, IntList::of(strides, rank));
}

Tensor OperatorCall::result(EtTensor& out, const Shape& shape) {
  if (ctx_.ok() && shape.ok() &&
      require(out.dim() == shape.rank(), Error::shape_mismatch, "out", out.dim(), shape.rank())) {
    using Size = executorch::aten::SizesType;
    Size sizes[kMaxRank] = {};
    bool fits = true;
    for (int axis = 0; axis < shape.rank(); ++axis) {
      sizes[axis] = saturate<Size>(shape[axis]);
      fits = fits && sizes[axis] == shape[axis];
    }
    const executorch::aten::ArrayRef<Size> wanted(sizes, static_cast<std::size_t>(shape.rank()));
    fits = fits && executorch::runtime::resize_tensor(out, wanted) == EtError::Ok;
    require(fits, Error::output_too_small, "out", shape.count(), out.numel());
  }
  return view(out);
}

Tensor OperatorCall::temporary(EtDtype dtype, const Shape& shape) {
  const Dtype own = dtype_for(dtype);
  const Error error = TensorView::spec(own, shape).error();
  if (!require(error == Error::ok, error, "temporary")) return {};
  const std::size_t bytes = static_cast<std::size_t>(shape.count()) * dtype_size(own);
  if (bytes == 0) return Tensor::fixed({nullptr, own}, shape);
  const auto memory = context_.allocate_temp(bytes, alignof(Slot));
  if (!require(memory.ok(), Error::scratch_too_small, "temp", static_cast<std::int64_t>(bytes))) {
    return {};
  }
  return Tensor::fixed({memory.get(), own}, shape);
}

void OperatorCall::offer_scratch(const ScratchSize& size) {
  if (!ctx_.ok() || size.best <= ctx_.scratch().available()) return;
  const auto memory = context_.allocate_temp(size.best);
  if (memory.ok()) ctx_.set_scratch(memory.get(), size.best);
}

TensorView OperatorCall::converted(const EtTensor& tensor, EtDtype dtype, Slot& slot) {
  const TensorView given = view(tensor);
  if (tensor.scalar_type() == dtype) return given;
  Tensor copy = given.count() == 1 ? Tensor::fixed({slot.bytes, dtype_for(dtype)}, given.shape())
                                   : temporary(dtype, given.shape());
  cast_out(ctx_, given, copy);
  return copy;
}

TensorView OperatorCall::scalar(const EtScalar& value, const TensorView& like, Slot& slot) {
  const Dtype dtype = like.dtype();
  std::int64_t whole = value.isBoolean() && value.to<bool>() ? 1 : 0;
  if (value.isIntegral(false)) whole = value.to<std::int64_t>();
  const double real = value.isFloatingPoint() ? value.to<double>() : static_cast<double>(whole);
  if (value.isFloatingPoint() && real >= -0x1p63 && real < 0x1p63) {
    whole = static_cast<std::int64_t>(real);
  }
  const float single =
      value.isFloatingPoint() ? static_cast<float>(real) : static_cast<float>(whole);
  // An integer is the low bytes of a wider one.
  put(slot, whole);
  if (dtype == Dtype::boolean) put(slot, real != 0);
  if (dtype == Dtype::f16) put(slot, executorch::aten::Half(single).x);
  if (dtype == Dtype::bf16) put(slot, executorch::aten::BFloat16(single).x);
  if (dtype == Dtype::f32) put(slot, single);
  if (dtype == Dtype::f64) put(slot, real);
  return {{slot.bytes, dtype}, Shape()};
}

std::ptrdiff_t OperatorCall::count_nonzero(const TensorView& data) {
  std::int64_t count = 0;
  nonzero_out(ctx_, data, Tensor::room(Buffer(nullptr, Dtype::i64, 0)),
              Tensor::fixed({&count, 1}, Shape()), NonzeroOptions().set_size(0));
  return static_cast<std::ptrdiff_t>(count);
}

}  // namespace pluck::et

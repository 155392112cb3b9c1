// SPDX-License-Identifier: Apache-2.0
#include "integrations/executorch/operator_call.h"

#include <executorch/runtime/core/exec_aten/util/tensor_util.h>
#include <pluck/executorch.h>

#include <cmath>
#include <cstring>

__attribute__((weak)) void pluck::et::prepare_context(KernelContext& /*ctx*/) {}

namespace pluck::detail::et {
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
  if (error == Error::dtype_not_built || error == Error::unknown_kernel)
    return EtError::NotSupported;
  if (error == Error::scratch_too_small) return EtError::MemoryAllocationFailed;
  return EtError::InvalidArgument;
}

template <class T>
void put(Slot& slot, T value) {
  std::memcpy(slot.bytes, &value, sizeof value);
}

double greatest_float(Dtype dtype) {
  if (dtype == Dtype::f16) return 0x1.FFCp15;
  return dtype == Dtype::bf16 ? 0x1.FEp127 : 0x1.FFFFFEp127;
}

}  // namespace

bool is_supported(const EtTensor& tensor) {
  constexpr unsigned kBuilt = (PLUCK_DATA_DTYPES) | (PLUCK_INDEX_DTYPES) | PLUCK_BUILD_BOOL;
  const std::optional<Dtype> dtype = to_dtype(tensor.scalar_type());
  return dtype && (kBuilt >> static_cast<unsigned>(*dtype) & 1U) != 0 && tensor.dim() <= kMaxRank;
}

double real_of(const EtScalar& value) {
  if (value.isFloatingPoint()) return value.to<double>();
  if (value.isBoolean()) return value.to<bool>() ? 1 : 0;
  return static_cast<double>(value.to<std::int64_t>());
}

bool converts_to(const EtScalar& value, Dtype dtype) {
  if (dtype == Dtype::boolean || dtype == Dtype::f64) return true;
  const double real = real_of(value);
  if (is_floating(dtype)) return !std::isfinite(real) || std::abs(real) <= greatest_float(dtype);
  const bool is_signed = is_signed_integer(dtype);
  if (dtype_size(dtype) == 8) {
    return !value.isFloatingPoint() ||
           (is_signed ? real >= -0x1p63 && real < 0x1p63 : real >= 0 && real < 0x1p64);
  }
  const std::size_t bits = 8 * dtype_size(dtype) - (is_signed ? 1 : 0);
  const auto greatest = static_cast<double>((std::int64_t{1} << bits) - 1);
  // A negative integer may wrap into an unsigned dtype.
  const double least_unsigned = value.isFloatingPoint() ? 0 : -greatest;
  return real >= (is_signed ? -greatest - 1 : least_unsigned) && real <= greatest;
}

void report(EtContext& context, [[maybe_unused]] const char* name, const Failure& failure) {
#if ET_LOG_ENABLED
  if (failure.code == Error::unknown_kernel) {
    ET_LOG(Error, "%s: pluck: no kernel serves this %s", name, failure.argument);
  } else {
    char text[160];
    format_failure(failure, text, sizeof text);
    ET_LOG(Error, "%s: pluck: %s", name, text);
  }
#endif
  context.fail(to_et_error(failure.code));
}

OperatorCall::OperatorCall(EtContext& context, const char* name) : context_(context), name_(name) {
  prepare_context(ctx_);
}

OperatorCall::~OperatorCall() {
  if (ctx_.ok()) return;
  if (Attempt* const attempt = Attempt::of(context_)) {
    attempt->failure = ctx_.failure();
  } else {
    report(context_, name_, ctx_.failure());
  }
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
  if (tensor.dim() > kMaxRank) {
    ctx_.fail({Error::invalid_tensor, false, name_, "tensor", tensor.dim(), kMaxRank, -1,
               Cause::too_many_axes});
  }
  if (!ctx_.ok()) return {};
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
  void* const memory = try_allocate(bytes);
  if (!require(memory != nullptr, Error::scratch_too_small, "temp",
               static_cast<std::int64_t>(bytes))) {
    return {};
  }
  return Tensor::fixed({memory, own}, shape);
}

void* OperatorCall::try_allocate(std::size_t bytes) {
  const auto memory = context_.allocate_temp(bytes, alignof(Slot));
  return memory.ok() ? memory.get() : nullptr;
}

void OperatorCall::offer_scratch(const ScratchSize& size) {
  if (!ctx_.ok() || size.best <= ctx_.scratch().available()) return;
  if (void* const memory = try_allocate(size.best)) ctx_.set_scratch(memory, size.best);
}

TensorView OperatorCall::converted(const EtTensor& tensor, EtDtype dtype, Slot& slot) {
  const TensorView given = view(tensor);
  if (tensor.scalar_type() == dtype) return given;
  Tensor copy = given.count() == 1 ? Tensor::fixed({slot.bytes, dtype_for(dtype)}, given.shape())
                                   : temporary(dtype, given.shape());
  cast_out(ctx_, given, copy);
  return copy;
}

TensorView OperatorCall::wrapped(const EtScalar& value, Dtype dtype, Slot& slot) {
  std::int64_t whole = value.isBoolean() && value.to<bool>() ? 1 : 0;
  if (value.isIntegral(false)) whole = value.to<std::int64_t>();
  const double real = real_of(value);
  if (value.isFloatingPoint() && real >= -0x1p63 && real < 0x1p63) {
    whole = static_cast<std::int64_t>(real);
  }
  const float single =
      value.isFloatingPoint() ? static_cast<float>(real) : static_cast<float>(whole);
  // An integer is the low bytes of a wider one.
  put(slot, whole);
  if (dtype == Dtype::u64 && value.isFloatingPoint() && real >= 0x1p63 && real < 0x1p64) {
    put(slot, static_cast<std::uint64_t>(real));
  }
  if (dtype == Dtype::boolean) put(slot, real != 0);
  if (dtype == Dtype::f16) put(slot, executorch::aten::Half(single).x);
  if (dtype == Dtype::bf16) put(slot, executorch::aten::BFloat16(single).x);
  if (dtype == Dtype::f32) put(slot, single);
  if (dtype == Dtype::f64) put(slot, real);
  return {{slot.bytes, dtype}, Shape()};
}

TensorView OperatorCall::scalar(const EtScalar& value, const TensorView& like, Slot& slot) {
  if (!converts_to(value, like.dtype())) {
    ctx_.fail({Error::invalid_argument, false, name_, "value", 0, 0, -1, Cause::bad_real, -1,
               static_cast<float>(real_of(value))});
  }
  return wrapped(value, like.dtype(), slot);
}

std::ptrdiff_t OperatorCall::count_nonzero(const TensorView& data) {
  using Count = std::conditional_t<kOwnIndexDtype == EtDtype::Int, std::int32_t, std::int64_t>;
  Count count = 0;
  nonzero_out(ctx_, data, Tensor::room(Buffer(nullptr, dtype_of<Count>(), 0)),
              Tensor::fixed({&count, dtype_of<Count>()}, Shape()), NonzeroOptions().set_size(0));
  return static_cast<std::ptrdiff_t>(count);
}

}  // namespace pluck::detail::et

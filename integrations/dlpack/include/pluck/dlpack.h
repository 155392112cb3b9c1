// SPDX-License-Identifier: Apache-2.0
// Converts between DLPack tensors and pluck's views, without copying. It is header-only, and works
// with <dlpack/dlpack.h> from 0.6 on, or with a framework's own copy if that is included first.
#pragma once

#ifndef DLPACK_DLPACK_H_
#include <dlpack/dlpack.h>
#endif
#include <pluck/tensor.h>

#include <cstddef>
#include <cstdint>

namespace pluck {
namespace detail {

inline std::uint8_t dlpack_code(Dtype dtype) {
  constexpr std::uint8_t kBoolCode = 6;  // kDLBool, which headers before 0.8 lack.
  if (dtype == Dtype::boolean) return kBoolCode;
  if (dtype == Dtype::bf16) return kDLBfloat;
  if (is_floating(dtype)) return kDLFloat;
  return is_signed_integer(dtype) ? kDLInt : kDLUInt;
}

inline Tensor dlpack_error(Error error) {
  return Tensor::fixed(Buffer(nullptr, Dtype::u8), Shape::failed(error));
}

}  // namespace detail

inline namespace PLUCK_RANK_NAMESPACE {

/// A writable view with the shape and strides of `tensor`. The memory must outlive the view and
/// must not be read-only. DLPack does not say how large the memory is, so the shape and strides are
/// trusted.
///
/// The view carries `invalid_dtype` if pluck lacks the dtype. It carries `invalid_tensor` if the
/// memory is not the CPU's, or if the tensor fails the checks of `TensorView`.
inline Tensor tensor_from_dlpack(const DLTensor& tensor) {
  if (tensor.device.device_type != kDLCPU && tensor.device.device_type != kDLCUDAHost) {
    return detail::dlpack_error(Error::invalid_tensor);
  }
  const auto base = reinterpret_cast<std::uintptr_t>(tensor.data);
  if (tensor.byte_offset > UINTPTR_MAX - base) return detail::dlpack_error(Error::invalid_tensor);
  void* const data = base != 0 ? static_cast<char*>(tensor.data) + tensor.byte_offset : nullptr;

  // A negative rank becomes too large a one.
  const auto rank = static_cast<std::size_t>(tensor.ndim);
  const Shape shape = Shape::of(tensor.shape, rank);
  for (int number = 0; tensor.dtype.lanes == 1 && number < kDtypeCount; ++number) {
    const auto dtype = static_cast<Dtype>(number);
    if (tensor.dtype.code == detail::dlpack_code(dtype) &&
        tensor.dtype.bits == 8 * dtype_size(dtype)) {
      return tensor.strides == nullptr
                 ? Tensor::fixed({data, dtype}, shape)
                 : Tensor::fixed({data, dtype}, shape, IntList::of(tensor.strides, rank));
    }
  }
  return detail::dlpack_error(Error::invalid_dtype);
}

/// The same as `tensor_from_dlpack`, but the view is read-only, so the memory may be too.
inline TensorView view_from_dlpack(const DLTensor& tensor) { return tensor_from_dlpack(tensor); }

#ifdef DLPACK_FLAG_BITMASK_READ_ONLY  // DLPack 1.0 and later.

/// `view_from_dlpack` of a versioned tensor, read-only or not. The view carries `invalid_tensor` if
/// the major version is not 1. Either way the caller still owns `managed`, and calls its deleter.
inline TensorView view_from_dlpack_versioned(const DLManagedTensorVersioned& managed) {
  // Another major version lays out the remaining fields differently.
  if (managed.version.major != 1) return detail::dlpack_error(Error::invalid_tensor);
  return view_from_dlpack(managed.dl_tensor);
}

/// The same as `view_from_dlpack_versioned`, but the view is writable. It also carries
/// `invalid_tensor` if `managed` is flagged read-only.
inline Tensor tensor_from_dlpack_versioned(const DLManagedTensorVersioned& managed) {
  if (managed.version.major != 1 || (managed.flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0) {
    return detail::dlpack_error(Error::invalid_tensor);
  }
  return tensor_from_dlpack(managed.dl_tensor);
}

#endif

/// Describes a view as a `DLTensor`, and holds the arrays of sizes and strides that the `DLTensor`
/// points to. It does not own the elements. To hand it to a framework, put it in a
/// `DLManagedTensor` whose deleter releases both this object and the elements.
class DlpackTensor {
 public:
  /// Records the shape that `view` has now. The consumer may write to the elements only if `view`
  /// is a `Tensor`. An empty view gets null data, as DLPack requires.
  explicit DlpackTensor(const TensorView& view) : error_(view.error()) {
    for (int axis = 0; axis < view.rank(); ++axis) {
      sizes_[axis] = view.size(axis);
      strides_[axis] = view.stride(axis);
    }
    if (view.data() == nullptr && view.count() != 0) error_ = Error::invalid_tensor;
    tensor_.data = view.count() != 0 ? const_cast<void*>(view.data()) : nullptr;
    tensor_.device = {kDLCPU, 0};
    tensor_.ndim = view.rank();
    tensor_.dtype = {detail::dlpack_code(view.dtype()),
                     static_cast<std::uint8_t>(8 * dtype_size(view.dtype())), 1};
    tensor_.shape = sizes_;
    tensor_.strides = strides_;
  }
  DlpackTensor(const DlpackTensor&) = delete;
  DlpackTensor& operator=(const DlpackTensor&) = delete;

  /// The view's error, or `invalid_tensor` if it has no data.
  Error error() const { return error_; }
  /// Valid while this object exists; null unless `error()` is `Error::ok`.
  DLTensor* get() { return error_ == Error::ok ? &tensor_ : nullptr; }

 private:
  DLTensor tensor_{};
  std::int64_t sizes_[kMaxRank] = {};
  std::int64_t strides_[kMaxRank] = {};
  Error error_;
};

}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck

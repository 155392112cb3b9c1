// SPDX-License-Identifier: Apache-2.0
/// @file
/// A parameter type for all the output tensors of a model, each with its quantization.
#pragma once

#include <pluck/lifetime.h>
#include <pluck/quantize.h>
#include <pluck/tensor.h>

#include <cstddef>
#include <initializer_list>

namespace pluck {
inline namespace PLUCK_RANK_NAMESPACE {
// NOLINTBEGIN(google-explicit-constructor)

/// One output tensor of a model, and its quantization. It refers to the view, which must outlive
/// it. For float data, use the default quantization.
struct ModelOutput {
  ModelOutput(const TensorView& tensor PLUCK_LIFETIME_BOUND, Quantization given = {})
      : view(&tensor), quantization(given) {}

  const TensorView* view;
  Quantization quantization;
};

/// Any number of output tensors. Pass an array of `ModelOutput`, or write the list directly in the
/// call: `{{a, {0.3F, 47}}, {b, {0.2F, 51}}}`, or `{a, b}` for floats. It refers to its list and
/// its views, which may be temporaries, and so it cannot be copied or passed from a variable.
class ModelOutputs {
 public:
  ModelOutputs(std::initializer_list<ModelOutput> list)
      : ModelOutputs(list.begin(), list.size(), nullptr, nullptr) {}
  template <std::size_t kLength>
  ModelOutputs(const ModelOutput (&list)[kLength])
      : ModelOutputs(list, kLength, nullptr, nullptr) {}
  ModelOutputs(const ModelOutputs&) = delete;
  ModelOutputs& operator=(const ModelOutputs&) = delete;

  /// Refers to the `length` entries at `list`. A null `list` counts as empty.
  static ModelOutputs of(const ModelOutput* list, std::size_t length) {
    return ModelOutputs(list, length, nullptr, nullptr);
  }
  /// Refers to an array of `length` pointers to views, with their quantizations in two tensors, as
  /// in a call by name. `scales` is f32, `zero_points` is i32, and both have shape [length].
  static ModelOutputs of(const TensorView& scales, const TensorView& zero_points,
                         const TensorView* const* views, std::size_t length) {
    return ModelOutputs(views, length, &scales, &zero_points);
  }

  /// Returns the number of tensors.
  std::size_t size() const { return size_; }
  /// Returns the view of entry `i`, which must be less than `size()`. Kernels reject a null view.
  const TensorView* view(std::size_t i) const {
    const void* view = nullptr;
    copy_from(i * (scales_ != nullptr ? sizeof view : sizeof(ModelOutput)), view);
    return static_cast<const TensorView*>(view);
  }
  /// Returns the quantization of entry `i`. Call it only if `scales()` is null.
  Quantization quantization(std::size_t i) const {
    Quantization given;
    copy_from(i * sizeof(ModelOutput) + offsetof(ModelOutput, quantization), given);
    return given;
  }
  /// Returns the tensor of scales, or null if the list was not created with one.
  const TensorView* scales() const { return scales_; }
  /// Returns the tensor of zero points, or null if the list was not created with one.
  const TensorView* zero_points() const { return zero_points_; }

 private:
  ModelOutputs(const void* list, std::size_t size, const TensorView* scales,
               const TensorView* zero_points)
      : list_(list),
        size_(list != nullptr ? size : 0),
        scales_(scales),
        zero_points_(zero_points) {}

  // The list's element type depends on whether it came from C++ or from C.
  template <class T>
  void copy_from(std::size_t offset, T& to) const {
    __builtin_memcpy(&to, static_cast<const char*>(list_) + offset, sizeof to);
  }

  const void* list_;
  std::size_t size_;
  const TensorView* scales_;
  const TensorView* zero_points_;
};

// NOLINTEND(google-explicit-constructor)
}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck

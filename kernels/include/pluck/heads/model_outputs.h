// A parameter for all the output tensors of a model, each with its quantization.
#pragma once

#include <pluck/lifetime.h>
#include <pluck/quantize.h>
#include <pluck/tensor.h>

#include <cstddef>
#include <initializer_list>

namespace pluck {
inline namespace PLUCK_RANK_NAMESPACE {
// NOLINTBEGIN(google-explicit-constructor)

/// A view, which must outlive this, and its quantization. Floats take the default.
struct ModelOutput {
  ModelOutput(const TensorView& tensor PLUCK_LIFETIME_BOUND, Quantization given = {})
      : view(&tensor), quantization(given) {}

  const TensorView* view;
  Quantization quantization;
};

/// Any number of them. Write the list in the call itself, as `{{a, {0.3F, 47}}, {b, {0.2F, 51}}}`
/// or for floats `{a, b}`, or pass an array. It refers to its list and its views, which may be
/// temporaries, and so cannot be passed from a variable.
class ModelOutputs {
 public:
  ModelOutputs(std::initializer_list<ModelOutput> list)
      : ModelOutputs(list.begin(), list.size(), nullptr, nullptr) {}
  template <std::size_t kLength>
  ModelOutputs(const ModelOutput (&list)[kLength])
      : ModelOutputs(list, kLength, nullptr, nullptr) {}
  ModelOutputs(const ModelOutputs&) = delete;
  ModelOutputs& operator=(const ModelOutputs&) = delete;

  /// From the `length` entries at `list`. A null `list` counts as empty.
  static ModelOutputs of(const ModelOutput* list, std::size_t length) {
    return ModelOutputs(list, length, nullptr, nullptr);
  }
  /// As a call by name has them: f32 `scales` and i32 `zero_points`, both [length], and pointers to
  /// the views.
  static ModelOutputs of(const TensorView& scales, const TensorView& zero_points,
                         const TensorView* const* views, std::size_t length) {
    return ModelOutputs(views, length, &scales, &zero_points);
  }

  std::size_t size() const { return size_; }
  /// The view of entry `i`, which must be below `size()`. Kernels refuse one that is null.
  const TensorView* view(std::size_t i) const {
    const void* view = nullptr;
    copy_from(i * (scales_ != nullptr ? sizeof view : sizeof(ModelOutput)), view);
    return static_cast<const TensorView*>(view);
  }
  /// Its quantization, unless that is in `scales()` and `zero_points()`.
  Quantization quantization(std::size_t i) const {
    Quantization given;
    copy_from(i * sizeof(ModelOutput) + offsetof(ModelOutput, quantization), given);
    return given;
  }
  /// Null, unless the list was made with them.
  const TensorView* scales() const { return scales_; }
  const TensorView* zero_points() const { return zero_points_; }

 private:
  ModelOutputs(const void* list, std::size_t size, const TensorView* scales,
               const TensorView* zero_points)
      : list_(list),
        size_(list != nullptr ? size : 0),
        scales_(scales),
        zero_points_(zero_points) {}

  // The list's type depends on who made it: C++ or C.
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

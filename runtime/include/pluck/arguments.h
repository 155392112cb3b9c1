// The parameter and result types that kernels share. The parameter types refer to the caller's
// tensors, so they are for passing, not for keeping.
#pragma once

#include <pluck/error.h>
#include <pluck/tensor.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>

namespace pluck {

/// Leaves out an optional input, output or attribute.
inline constexpr std::nullopt_t none = std::nullopt;

/// An axis, or `all_axes` for the elements in row-major order as one axis.
using OptionalAxis = std::optional<int>;
inline constexpr std::nullopt_t all_axes = std::nullopt;

/// Tells a scratch query which of the optional outputs `values` and `indices` the call will get.
enum class Want : std::uint8_t { both, values, indices };

/// What a scratch query returns. Sizes allow for any alignment, and are the same on every target.
struct ScratchSize {
  /// With fewer bytes, the call fails with `scratch_too_small`.
  std::size_t least = 0;
  /// With this many, the call is at its fastest. Never below `least`.
  std::size_t best = 0;
  /// Why the call would be refused whatever its data and outputs, or `Error::ok`.
  Error error = Error::ok;
};

inline namespace PLUCK_RANK_NAMESPACE {
// NOLINTBEGIN(google-explicit-constructor)

/// An output: a `Tensor` variable, or a temporary such as `cache.select(0, row)`.
class Output {
 public:
  Output(Tensor& tensor) : tensor_(&tensor) {}
  Output(Tensor&& tensor) : tensor_(&tensor) {}

  Tensor& operator*() const { return *tensor_; }
  Tensor* operator->() const { return tensor_; }

 private:
  Tensor* tensor_;
};

/// An output that may be left out with `none` or a null pointer.
class OptionalOutput {
 public:
  OptionalOutput(Tensor& tensor) : tensor_(&tensor) {}
  OptionalOutput(Tensor&& tensor) : tensor_(&tensor) {}
  OptionalOutput(Tensor* tensor) : tensor_(tensor) {}
  OptionalOutput(Output output) : tensor_(&*output) {}
  OptionalOutput(std::nullopt_t /*none*/) {}

  explicit operator bool() const { return tensor_ != nullptr; }
  Tensor* get() const { return tensor_; }
  Tensor& operator*() const { return *tensor_; }
  Tensor* operator->() const { return tensor_; }

 private:
  Tensor* tensor_ = nullptr;
};

/// An input that may be left out with `none` or a null pointer.
class OptionalInput {
 public:
  OptionalInput(const TensorView& view) : view_(&view) {}
  OptionalInput(const TensorView* view) : view_(view) {}
  OptionalInput(std::nullopt_t /*none*/) {}

  explicit operator bool() const { return view_ != nullptr; }
  const TensorView* get() const { return view_; }
  const TensorView& operator*() const { return *view_; }
  const TensorView* operator->() const { return view_; }

 private:
  const TensorView* view_ = nullptr;
};

/// Up to kMaxRank inputs. Write one as `{rows, columns}`.
class TensorList {
 public:
  TensorList(std::initializer_list<OptionalInput> views) {
    for (const OptionalInput view : views) push_back(view.get());
  }

  /// From the `length` pointers at `views`.
  static TensorList of(const TensorView* const* views, std::size_t length) {
    TensorList list({});
    list.ok_ = views != nullptr || length == 0;
    for (std::size_t i = 0; list.ok_ && i < length; ++i) list.push_back(views[i]);
    return list;
  }

  /// Appends `view`, or makes the list not `ok()` if it is full or `view` is null.
  void push_back(const TensorView* view) {
    ok_ = ok_ && view != nullptr && size_ < kMaxRank;
    if (ok_) views_[size_++] = view;
  }

  /// Whether the list holds all that it was given. Kernels refuse it otherwise.
  bool ok() const { return ok_; }
  int size() const { return size_; }
  /// Entry `i`, which must lie in [0, size()).
  const TensorView& operator[](int i) const { return *views_[i]; }

 private:
  int size_ = 0;
  bool ok_ = true;
  const TensorView* views_[kMaxRank] = {};
};

// NOLINTEND(google-explicit-constructor)
}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck

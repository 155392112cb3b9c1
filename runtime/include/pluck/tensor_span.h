// SPDX-License-Identifier: Apache-2.0
/// @file
/// A parameter type for any number of input tensors.
#pragma once

#include <pluck/tensor.h>

#include <cstddef>
#include <initializer_list>

namespace pluck {
inline namespace PLUCK_RANK_NAMESPACE {
// NOLINTBEGIN(google-explicit-constructor)

/// Any number of inputs. Write it directly in the call, as `{a, b, c}` or with `TensorSpan::of`. It
/// refers to its list and its views, which may be temporaries, and so it cannot be copied or passed
/// from a variable.
class TensorSpan {
  struct Entry {
    Entry() = default;
    Entry(const TensorView& given) : view(&given) {}

    const TensorView* view;
  };

 public:
  TensorSpan(std::initializer_list<Entry> views) : TensorSpan(views.begin(), views.size()) {}
  TensorSpan(const TensorSpan&) = delete;
  TensorSpan& operator=(const TensorSpan&) = delete;

  /// Refers to an array of `length` pointers to views. A null `views` gives an empty span.
  static TensorSpan of(const TensorView* const* views, std::size_t length) {
    return TensorSpan(views, views != nullptr ? length : 0);
  }

  /// Returns the number of views.
  std::size_t size() const { return size_; }
  /// Returns view `i`, which must be less than `size()`. Kernels reject a null view.
  const TensorView* operator[](std::size_t i) const {
    // The array's element type depends on whether it came from braces, from C++ or from C.
    Entry entry;
    __builtin_memcpy(&entry, static_cast<const char*>(pointers_) + i * sizeof entry, sizeof entry);
    return entry.view;
  }

 private:
  TensorSpan(const void* pointers, std::size_t size) : pointers_(pointers), size_(size) {}

  const void* pointers_;
  std::size_t size_;
};

// NOLINTEND(google-explicit-constructor)
}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck

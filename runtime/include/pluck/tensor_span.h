// A parameter for any number of inputs.
#pragma once

#include <pluck/tensor.h>

#include <cstddef>
#include <initializer_list>

namespace pluck {
inline namespace PLUCK_RANK_NAMESPACE {
// NOLINTBEGIN(google-explicit-constructor)

/// Any number of inputs. Write one in the call itself, as `{a, b, c}` or with `of`. It refers to
/// its list and its views, which may be temporaries, and so cannot be passed from a variable.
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

  /// From the `length` pointers at `views`. A null `views` counts as empty.
  static TensorSpan of(const TensorView* const* views, std::size_t length) {
    return TensorSpan(views, views != nullptr ? length : 0);
  }

  std::size_t size() const { return size_; }
  /// Entry `i`, which must be below `size()`. Kernels refuse one that is null.
  const TensorView* operator[](std::size_t i) const {
    // The array's type depends on who made it: braces, C++ or C.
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

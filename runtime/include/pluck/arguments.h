// SPDX-License-Identifier: Apache-2.0
/// @file
/// The parameter and result types that all kernels share.
///
/// The parameter types refer to your tensor variables, which must outlive them.
/// `<pluck/lifetime.h>` has the rules for temporaries.
#pragma once

#include <pluck/error.h>
#include <pluck/lifetime.h>
#include <pluck/tensor.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <type_traits>

namespace pluck {

/// Pass this to omit an optional input, output or attribute.
inline constexpr std::nullopt_t none = std::nullopt;

/// An axis number, or `all_axes`.
using OptionalAxis = std::optional<int>;
/// Pass this as an axis to treat all elements, in row-major order, as one axis.
inline constexpr std::nullopt_t all_axes = std::nullopt;

/// Tells a scratch query which of the optional outputs `values` and `indices` the call will have.
enum class Want : std::uint8_t { both, values, indices };

/// The result of a scratch query, in bytes. The sizes allow for a buffer of any alignment. They are
/// the same on every target, except that `best` may depend on PLUCK_MEMORY_PROFILE.
struct ScratchSize {
  /// The minimum size. With less, the call returns `scratch_too_small`.
  std::size_t least = 0;
  /// The size at which the call is fastest. It is never less than `least`.
  std::size_t best = 0;
  /// The error that the call would return regardless of its data and outputs, or `Error::ok`.
  Error error = Error::ok;
};

inline namespace PLUCK_RANK_NAMESPACE {
// NOLINTBEGIN(google-explicit-constructor)

/// An output parameter. Pass a `Tensor` variable, or a temporary such as `cache.select(0, row)`.
/// The kernel sets the shape of that same tensor, so an `Output` made from a temporary must not
/// outlive the statement.
class Output {
 public:
  Output(Tensor& tensor PLUCK_LIFETIME_BOUND) : tensor_(&tensor) {}
  Output(Tensor&& tensor PLUCK_LIFETIME_BOUND) : tensor_(&tensor) {}

  Tensor& operator*() const { return *tensor_; }
  Tensor* operator->() const { return tensor_; }

 private:
  Tensor* tensor_;
};

/// An output parameter that you can omit by passing `none` or a null pointer.
class OptionalOutput {
 public:
  OptionalOutput(Tensor& tensor PLUCK_LIFETIME_BOUND) : tensor_(&tensor) {}
  OptionalOutput(Tensor&& tensor PLUCK_LIFETIME_BOUND) : tensor_(&tensor) {}
  OptionalOutput(Tensor* tensor) : tensor_(tensor) {}
  OptionalOutput(Output output PLUCK_LIFETIME_BOUND) : tensor_(&*output) {}
  OptionalOutput(std::nullopt_t /*none*/) {}

  /// Returns whether the output was given.
  explicit operator bool() const { return tensor_ != nullptr; }
  /// Returns the tensor, or null if it was omitted.
  Tensor* get() const { return tensor_; }
  Tensor& operator*() const { return *tensor_; }
  Tensor* operator->() const { return tensor_; }

 private:
  Tensor* tensor_ = nullptr;
};

/// An input parameter that you can omit by passing `none` or a null pointer. It refers to a view
/// that is a variable, and keeps a copy of one that is a temporary.
class OptionalInput {
 public:
  OptionalInput(const TensorView& view) : view_(&view) {}
  OptionalInput(const TensorView&& view) : is_copy_(true), copy_(view) {}
  OptionalInput(const TensorView* view) : view_(view) {}
  OptionalInput(std::nullopt_t /*none*/) : view_(nullptr) {}

  /// Returns whether the input was given.
  explicit operator bool() const { return is_copy_ || view_ != nullptr; }
  /// Returns the view, or null if it was omitted. A copied view lives as long as this object.
  const TensorView* get() const { return is_copy_ ? &copy_ : view_; }
  const TensorView& operator*() const { return *get(); }
  const TensorView* operator->() const { return get(); }

 private:
  friend class TensorList;

  bool is_copy_ = false;
  union {
    const TensorView* view_;
    TensorView copy_;
  };
};

/// A list of up to kMaxRank inputs, written as `{rows, columns}`.
///
/// The list refers to its views, because copies would take most of a small stack. If it is written
/// with a temporary (any rvalue), it is valid only until the end of that statement. After that, the
/// list and its copies are empty and not `ok()`, and kernels reject them with
/// `Cause::expired_temporary`.
class TensorList {
  // One view between the braces. It is destroyed with the statement's other temporaries, and then
  // tells the lists that refer to it.
  class Entry {
   public:
    Entry(const TensorView& view) : view_(&view) {}
    Entry(const TensorView&& view) : view_(&view), is_temporary_(true) {}
    Entry(const TensorView* view) : view_(view) {}
    Entry(std::nullopt_t /*none*/) {}
    Entry(const OptionalInput& input) : view_(input.get()) {}
    Entry(const OptionalInput&& input) : view_(input.get()), is_temporary_(input.is_copy_) {}
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() {
      for (TensorList* list = lists_; list != nullptr; list = list->next_) list->expire();
    }

   private:
    friend class TensorList;

    const TensorView* view_ = nullptr;
    bool is_temporary_ = false;
    // The head of the chain of lists to notify.
    mutable TensorList* lists_ = nullptr;
  };

 public:
  /// Creates a list from views in braces.
  TensorList(std::initializer_list<Entry> views) {
    for (const Entry& entry : views) {
      push_back(entry.view_);
      if (entry.is_temporary_ && temporary_ == nullptr) watch(&entry);
    }
  }

  /// Creates a list from a named `std::initializer_list` of inputs, which must outlive it.
  template <class Inputs,
            std::enable_if_t<std::is_same_v<Inputs, std::initializer_list<OptionalInput>>, int> = 0>
  TensorList(Inputs views) {
    for (const OptionalInput& view : views) push_back(view.get());
  }

  TensorList(const TensorList& other) { *this = other; }
  TensorList& operator=(const TensorList& other) {
    if (this == &other) return *this;
    unwatch();
    size_ = other.size_;
    fault_ = other.fault_;
    for (int i = 0; i < size_; ++i) views_[i] = other.views_[i];
    if (other.temporary_ != nullptr) watch(other.temporary_);
    return *this;
  }
  ~TensorList() { unwatch(); }

  /// Creates a list from an array of `length` pointers to views.
  static TensorList of(const TensorView* const* views, std::size_t length) {
    TensorList list({});
    for (std::size_t i = 0; list.ok() && i < length; ++i) {
      list.push_back(views != nullptr ? views[i] : nullptr);
    }
    return list;
  }

  /// Appends `view`. If the list is full or `view` is null, the list becomes not `ok()` instead.
  void push_back(const TensorView* view) {
    if (!ok()) return;
    if (view != nullptr && size_ < kMaxRank) {
      views_[size_++] = view;
    } else {
      fault_ = Cause::bad_list;
    }
  }

  /// Returns whether the list holds everything it was given. If not, kernels reject it.
  bool ok() const { return fault_ == Cause::none; }
  /// Returns the number of views.
  int size() const { return size_; }
  /// Returns view `i`, which must be in [0, size()).
  const TensorView& operator[](int i) const { return *views_[i]; }

 private:
  friend struct detail::Access;

  void watch(const Entry* entry) {
    temporary_ = entry;
    next_ = entry->lists_;
    entry->lists_ = this;
  }

  void unwatch() {
    if (temporary_ == nullptr) return;
    TensorList** link = &temporary_->lists_;
    while (*link != this) link = &(*link)->next_;
    *link = next_;
    temporary_ = nullptr;
  }

  void expire() {
    size_ = 0;
    fault_ = Cause::expired_temporary;
    temporary_ = nullptr;
  }

  // Mutable, because a const list expires too.
  mutable int size_ = 0;
  mutable Cause fault_ = Cause::none;
  mutable const Entry* temporary_ = nullptr;
  mutable TensorList* next_ = nullptr;
  const TensorView* views_[kMaxRank] = {};
};

// NOLINTEND(google-explicit-constructor)
}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck

// The parameter and result types that kernels share. The parameter types refer to the caller's
// tensor variables, which must outlive them. <pluck/lifetime.h> has the rules for temporaries.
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

/// An output: a `Tensor` variable, or a temporary such as `cache.select(0, row)`. A kernel
/// shapes that very tensor, so one made from a temporary must not outlive the statement.
class Output {
 public:
  Output(Tensor& tensor PLUCK_LIFETIME_BOUND) : tensor_(&tensor) {}
  Output(Tensor&& tensor PLUCK_LIFETIME_BOUND) : tensor_(&tensor) {}

  Tensor& operator*() const { return *tensor_; }
  Tensor* operator->() const { return tensor_; }

 private:
  Tensor* tensor_;
};

/// An `Output` that may be left out with `none` or a null pointer.
class OptionalOutput {
 public:
  OptionalOutput(Tensor& tensor PLUCK_LIFETIME_BOUND) : tensor_(&tensor) {}
  OptionalOutput(Tensor&& tensor PLUCK_LIFETIME_BOUND) : tensor_(&tensor) {}
  OptionalOutput(Tensor* tensor) : tensor_(tensor) {}
  OptionalOutput(Output output PLUCK_LIFETIME_BOUND) : tensor_(&*output) {}
  OptionalOutput(std::nullopt_t /*none*/) {}

  explicit operator bool() const { return tensor_ != nullptr; }
  Tensor* get() const { return tensor_; }
  Tensor& operator*() const { return *tensor_; }
  Tensor* operator->() const { return tensor_; }

 private:
  Tensor* tensor_ = nullptr;
};

/// An input that may be left out with `none` or a null pointer. It refers to a variable, and keeps
/// a copy of a temporary.
class OptionalInput {
 public:
  OptionalInput(const TensorView& view) : view_(&view) {}
  OptionalInput(const TensorView&& view) : is_copy_(true), copy_(view) {}
  OptionalInput(const TensorView* view) : view_(view) {}
  OptionalInput(std::nullopt_t /*none*/) : view_(nullptr) {}

  explicit operator bool() const { return is_copy_ || view_ != nullptr; }
  /// The view, or null. A copy lives as long as this object.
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

/// Up to kMaxRank inputs. Write one as `{rows, columns}`.
///
/// It refers to its views, since copies would take most of a small stack. A list that is written
/// with a temporary (any rvalue) serves until the end of that statement. From then on it and its
/// copies are empty and not `ok()`, and kernels refuse them with `Cause::expired_temporary`.
class TensorList {
  // One view between the braces. It is destroyed together with the statement's other temporaries,
  // which is how the lists that refer to one learn that it is gone.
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
    // The first of the lists to tell.
    mutable TensorList* lists_ = nullptr;
  };

 public:
  TensorList(std::initializer_list<Entry> views) {
    for (const Entry& entry : views) {
      push_back(entry.view_);
      if (entry.is_temporary_ && temporary_ == nullptr) watch(&entry);
    }
  }

  /// From a named list of inputs, which must outlive this one.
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

  /// From the `length` pointers at `views`.
  static TensorList of(const TensorView* const* views, std::size_t length) {
    TensorList list({});
    for (std::size_t i = 0; list.ok() && i < length; ++i) {
      list.push_back(views != nullptr ? views[i] : nullptr);
    }
    return list;
  }

  /// Appends `view`, or makes the list not `ok()` if it is full or `view` is null.
  void push_back(const TensorView* view) {
    if (!ok()) return;
    if (view != nullptr && size_ < kMaxRank) {
      views_[size_++] = view;
    } else {
      fault_ = Cause::bad_list;
    }
  }

  /// Whether the list holds all that it was given. Kernels refuse it otherwise.
  bool ok() const { return fault_ == Cause::none; }
  int size() const { return size_; }
  /// Entry `i`, which must lie in [0, size()).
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

// The elements of a view by their row-major index. These divide where a `LoopNest` and its `Walk`
// would not, but reach any element at once, and leave the stack to the heaps.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "runtime/access.h"

namespace pluck::detail {

inline constexpr int kNoAxis = -1;

// The bytes from the first element of `view` to the one of this index, as if it lacked `skipped`.
std::ptrdiff_t offset_of_index(const TensorView& view, std::ptrdiff_t index, int skipped = kNoAxis);

// The first index after `index` that is not a repeat along a broadcast axis, if `index` is none.
std::ptrdiff_t next_distinct(const TensorView& view, std::ptrdiff_t index);

struct FlatElements {
  const TensorView& view;
  Order order;

  PLUCK_FAST_INLINE const Byte* at(std::ptrdiff_t index) const {
    return bytes_of(view) +
           (view.is_dense() ? index * width_of(view) : offset_of_index(view, index));
  }
  AnyKey key(std::ptrdiff_t index) const { return key_at(at(index), view.dtype(), order); }
};

// Goes through the rows of a view that is not empty, in order, as if it lacked the axis `skipped`:
//
//     for (Rows rows(elements); rows.next();) { ... }
class Rows {
 public:
  // Broadcast axes are cut to their first `most_repeats` > 0 positions.
  explicit Rows(const FlatElements& elements, std::ptrdiff_t most_repeats = PTRDIFF_MAX,
                int skipped = kNoAxis);

  bool next();

  const KeyRun& run() const { return run_; }
  std::ptrdiff_t first_index() const { return index_; }
  // The axis along the rows, if one is skipped and they have several elements.
  int axis() const { return axis_; }

 private:
  const TensorView& view_;
  std::ptrdiff_t most_repeats_;
  int skipped_;
  int axis_ = 0;
  std::ptrdiff_t length_ = 1;
  std::ptrdiff_t index_;
  KeyRun run_;
};

}  // namespace pluck::detail

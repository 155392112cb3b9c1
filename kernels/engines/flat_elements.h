// The elements of a view by their row-major index.
#pragma once

#include "kernels/engines/loop_nest.h"
#include "kernels/micro/key_run.h"

namespace pluck::detail {

struct FlatElements {
  const TensorView& view;
  Order order;

  // It divides unless the view is dense, so scans use `each_line`.
  PLUCK_FAST_INLINE const Byte* at(std::ptrdiff_t index) const {
    return view.is_dense() ? bytes_of(view) + index * width_of(view) : strided_at(index);
  }
  AnyKey key(std::ptrdiff_t index) const { return key_at(at(index), view.dtype(), order); }

  // Calls `visit(run, first_index)` for the lines of a view that is not empty, in order, until it
  // returns false. A broadcast axis is cut to its first `most_repeats` positions.
  template <class Visit>
  PLUCK_ALWAYS_INLINE void each_line(std::ptrdiff_t most_repeats, Visit visit) const {
    const Visitor call = [](void* closure, const KeyRun& run, std::ptrdiff_t first_index) {
      return (*static_cast<Visit*>(closure))(run, first_index);
    };
    if (!kPreferSize && view.is_dense()) {
      call(&visit, {bytes_of(view), width_of(view), view.count(), view.dtype(), order}, 0);
    } else {
      walk(most_repeats, call, &visit);
    }
  }

 private:
  using Visitor = bool (*)(void*, const KeyRun&, std::ptrdiff_t);

  const Byte* strided_at(std::ptrdiff_t index) const;
  void walk(std::ptrdiff_t most_repeats, Visitor visit, void* closure) const;
};

}  // namespace pluck::detail

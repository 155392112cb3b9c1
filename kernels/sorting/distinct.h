// SPDX-License-Identifier: Apache-2.0
// Grouping the equal elements or slices of a tensor.
#pragma once

#include <pluck/context.h>

#include "kernels/common/flat_elements.h"
#include "kernels/common/loop_nest.h"
#include "kernels/sorting/loops/radix_sort.h"
#include "kernels/sorting/slots.h"

namespace pluck::detail {

class Distinct {
 public:
  // Over the `count` slices along `axis`, or the elements if that is kNoAxis.
  Distinct(const TensorView& data, int axis, std::ptrdiff_t count)
      : elements_{data, Order::least_first}, axis_(axis), count_(count) {}

  // Whether each slice is one element.
  bool is_of_elements() const { return elements_.view.count() == count_; }

  // Sorts the slices in aligned scratch, and returns the number of groups. `radix` says that it is
  // as large as `radix_scratch`; else it holds `count` positions, twice if they are to be unsorted.
  std::ptrdiff_t group(Isa isa, Byte* scratch, bool radix);

  // Writes the groups to outputs that have their shapes. There is at least one group.
  void write(bool sorted, const Tensor& values, const Slots& first, const Slots& inverse,
             const Slots& counts);

 private:
  struct Slices;

  // Sets the loops over all elements if they are compared one by one, else over one slice of the
  // data and, once they are shaped, of the `values`.
  void plan_walk(const Tensor* values);
  // Negative, zero or positive as slice `a` is less than, equal to or greater than `b`.
  int compare(std::ptrdiff_t a, std::ptrdiff_t b) const;
  // Where the group ends that starts at entry `i` of the order.
  std::ptrdiff_t group_end(std::ptrdiff_t i) const;
  void copy_slice(std::ptrdiff_t position, const Tensor& values, std::ptrdiff_t group) const;

  FlatElements elements_;
  int axis_;
  std::ptrdiff_t count_;
  LoopNest nest_;
  Slots order_ = {};
  Slots spare_ = {};
  // The entries of a radix sort, if they hold whole keys.
  const RadixEntry* keyed_ = nullptr;
};

}  // namespace pluck::detail

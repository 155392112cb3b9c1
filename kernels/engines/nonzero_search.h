// Counting a tensor's non-zero elements, and listing their coordinates.
#pragma once

#include "kernels/engines/compaction.h"
#include "kernels/micro/hit_coordinates.h"

namespace pluck::detail {

class NonzeroSearch {
 public:
#if PLUCK_PREFER_SIZE
  NonzeroSearch(const KernelContext& /*ctx*/, const TensorView& data) : data_(data) {}

  std::ptrdiff_t count() const { return write({}, 0); }
  std::ptrdiff_t write(const CoordinateList& list, std::ptrdiff_t limit) const;

 private:
  const TensorView& data_;
#else
  NonzeroSearch(const KernelContext& ctx, const TensorView& data);

  std::ptrdiff_t count();
  // Writes the coordinates of the first `limit` hits, at least one, of data that is not 0-d.
  // Returns their number, or any greater one up to the number of hits.
  std::ptrdiff_t write(const CoordinateList& list, std::ptrdiff_t limit);

 private:
  // Negative until the hits are counted.
  std::ptrdiff_t total_ = -1;
  Compaction compaction_;
#endif
};

}  // namespace pluck::detail

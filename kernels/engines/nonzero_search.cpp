#include "kernels/engines/nonzero_search.h"

#include "kernels/micro/element_bits.h"

namespace pluck::detail {

#if PLUCK_PREFER_SIZE

// One odometer does both jobs: with a `limit` of 0 it counts, and passes over broadcast axes.
std::ptrdiff_t NonzeroSearch::write(const CoordinateList& list, std::ptrdiff_t limit) const {
  const TensorView& data = data_;
  const int rank = data.rank();
  const std::ptrdiff_t* const strides = Access::strides(data);
  const std::ptrdiff_t width = kBuiltData == (kBuiltData & dtypes_of_width(1)) ? 1 : width_of(data);
  const unsigned top_byte = (kBuiltData & kFloatDtypes & bit_of(data.dtype())) != 0 ? 0x7F : 0xFF;
  std::ptrdiff_t coordinate[kMaxRank] = {};
  std::ptrdiff_t weight = 1;
  for (int axis = 0; axis < rank; ++axis) {
    if (limit == 0 && strides[axis] == 0) weight *= data.shape()[axis];
  }
  std::ptrdiff_t hits = 0;
  if (data.count() == 0) return hits;
  for (std::ptrdiff_t offset = 0;;) {
    const Byte* const element = bytes_of(data) + offset * width;
    unsigned bits = element[width - 1] & top_byte;
    for (std::ptrdiff_t i = 0; i < width - 1; ++i) bits |= element[i];
    if (bits != 0) {
      for (int axis = 0; limit != 0 && axis < rank; ++axis) {
        with_width<kBuiltIndices>(list.width, [&](auto index) PLUCK_INLINE_LAMBDA {
          list.after(hits).of_axis(axis).put(static_cast<decltype(index)>(coordinate[axis]));
        });
      }
      hits += weight;
      if (hits == limit) return hits;
    }
    for (int axis = rank - 1;; --axis) {
      if (axis < 0) return hits;
      if (coordinate[axis] + 1 < data.shape()[axis] && (limit | strides[axis]) != 0) {
        ++coordinate[axis];
        offset += strides[axis];
        break;
      }
      offset -= coordinate[axis] * strides[axis];
      coordinate[axis] = 0;
    }
  }
}

#else

namespace {

struct ListJob {
  const Compaction& compaction;
  const CoordinateList& list;
  std::ptrdiff_t limit;

  PLUCK_NOINLINE std::ptrdiff_t fill(std::ptrdiff_t begin, std::ptrdiff_t end,
                                     std::ptrdiff_t hits) const {
    HitBatches batch(compaction, begin, end);
    for (; hits < limit && batch.next(); hits += batch.size()) {
      write_coordinates(list.after(hits), compaction.tested().shape(), batch.start(), batch.hits(),
                        lesser(batch.size(), limit - hits));
    }
    return hits;
  }
};

// Writes all hits matrix by matrix, and each matrix's own coordinates after them.
PLUCK_NOINLINE std::ptrdiff_t write_by_matrix(const TensorView& data, const CoordinateList& list) {
  const int rank = data.rank();
  const int outer_axes = greater(rank - 2, 0);
  HitMatrix matrix{bytes_of(data), rank > 1 ? data.shape()[outer_axes] : 1,
                   step_of(data, outer_axes), data.shape()[rank - 1] * width_of(data),
                   data.dtype()};
  std::ptrdiff_t coordinate[kMaxRank];
  for (int axis = 0; axis < outer_axes; ++axis) coordinate[axis] = 0;
  for (std::ptrdiff_t hits = 0;;) {
    const CoordinateList rest = list.after(hits);
    const Places to = rest.of_axis(outer_axes);
    const std::uintptr_t end = write_matrix_hits(matrix, to, rank > 1 ? list.axis_step : 0);
    const std::ptrdiff_t found = static_cast<std::ptrdiff_t>(end - to.address) / to.step;
    hits += found;
    for (int axis = 0; axis < outer_axes; ++axis) {
      fill_indices(rest.of_axis(axis), found, list.width, coordinate[axis]);
    }
    int axis = outer_axes - 1;
    for (; axis >= 0 && coordinate[axis] + 1 == data.shape()[axis]; --axis) {
      matrix.first -= coordinate[axis] * step_of(data, axis);
      coordinate[axis] = 0;
    }
    if (axis < 0) return hits;
    ++coordinate[axis];
    matrix.first += step_of(data, axis);
  }
}

}  // namespace

NonzeroSearch::NonzeroSearch(const KernelContext& ctx, const TensorView& data)
    : compaction_(ctx, data, nonzero_test(data.dtype(), ctx.isa())) {
  if (data.count() == 0) return;
  if (data.is_dense()) {
    compaction_.nest().wrap({data.count(), {width_of(data)}});
  } else {
    wrap_axes(compaction_.nest(), data, 0, data.rank());
  }
  compaction_.cover(data.count(), width_of(data) + 1);
}

std::ptrdiff_t NonzeroSearch::count() {
  const KernelContext& ctx = compaction_.context();
  const TensorView& data = compaction_.tested();
  total_ = Access::self_overlapping(data)
               ? count_without_repeats(ctx, data, nonzero_test(data.dtype(), ctx.isa()))
               : compaction_.count();
  return total_;
}

std::ptrdiff_t NonzeroSearch::write(const CoordinateList& list, std::ptrdiff_t limit) {
  const TensorView& data = compaction_.tested();
  const bool takes_all = limit >= (total_ >= 0 ? total_ : data.count());
  const ListJob job{compaction_, list, limit};
  // Threads would count everything, where one can stop at the limit.
  if (!takes_all) return job.fill(0, data.count(), 0);
  if constexpr (kWritesMatrixHits) {
    const int last = data.rank() - 1;
    if (list.width == 4 && list.places.step != 0 && width_of(data) <= 4 &&
        Access::strides(data)[last] == 1 && data.shape()[last] * width_of(data) >= 128 &&
        !compaction_.splits()) {
      return write_by_matrix(data, list);
    }
  }
  return compaction_.run(job);
}

#endif

}  // namespace pluck::detail

#include "kernels/masking/nonzero_search.h"

#include "kernels/common/element_bits.h"
#include "kernels/masking/compaction.h"

namespace pluck::detail {

#if PLUCK_PREFER_SIZE

namespace {

// One odometer does both jobs: with a `limit` of 0 it counts, and passes over broadcast axes.
std::ptrdiff_t search(const TensorView& data, const CoordinateList* list, std::ptrdiff_t limit) {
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
        with_width<kBuiltIndices>(list->width, [&](auto index) PLUCK_INLINE_LAMBDA {
          list->after(hits).of_axis(axis).put(static_cast<decltype(index)>(coordinate[axis]));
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

}  // namespace

std::ptrdiff_t count_nonzeros(const KernelContext& /*ctx*/, const TensorView& data) {
  return search(data, nullptr, 0);
}

std::ptrdiff_t list_nonzeros(const KernelContext& /*ctx*/, const TensorView& data,
                             const CoordinateList& list, std::ptrdiff_t limit, bool /*takes_all*/) {
  return search(data, &list, limit);
}

#else

namespace {

struct ListJob {
  Turns turns;
  const CoordinateList& list;
  std::ptrdiff_t limit;

  PLUCK_NOINLINE std::ptrdiff_t fill(std::ptrdiff_t begin, std::ptrdiff_t end,
                                     std::ptrdiff_t hits) const {
    for (HitBatches<Nonzeros> batch(turns, begin, end); hits < limit && batch.next();
         hits += batch.size()) {
      write_coordinates(list.after(hits), turns.shape, batch.start(), batch.hits(),
                        lesser(batch.size(), limit - hits));
    }
    return hits;
  }
};

// Writes all hits matrix by matrix, and each matrix's own coordinates after them.
[[maybe_unused]] PLUCK_NOINLINE std::ptrdiff_t list_by_matrix(const TensorView& data,
                                                              const CoordinateList& list) {
  const int rank = data.rank();
  const int outer_axes = greater(rank - 2, 0);
  HitMatrix matrix{nullptr, rank > 1 ? data.shape()[outer_axes] : 1, step_of(data, outer_axes),
                   data.shape()[rank - 1] * width_of(data), data.dtype()};
  OuterOdometer outer(data.shape(), outer_axes, 0);
  std::ptrdiff_t hits = 0;
  do {
    matrix.first = bytes_of(data) + outer.offset_in(data);
    const CoordinateList rest = list.after(hits);
    const Places to = rest.of_axis(outer_axes);
    const std::uintptr_t end = write_matrix_hits(matrix, to, rank > 1 ? list.axis_step : 0);
    const std::ptrdiff_t found = static_cast<std::ptrdiff_t>(end - to.address) / to.step;
    hits += found;
    for (int axis = 0; axis < outer_axes; ++axis) {
      fill_indices(rest.of_axis(axis), found, list.width, outer[axis]);
    }
  } while (outer.next());
  return hits;
}

}  // namespace

std::ptrdiff_t count_nonzeros(const KernelContext& ctx, const TensorView& data) {
  return count_hits<Nonzeros>(ctx, data);
}

std::ptrdiff_t list_nonzeros(const KernelContext& ctx, const TensorView& data,
                             const CoordinateList& list, std::ptrdiff_t limit, bool takes_all) {
  const ListJob job{{ctx, data}, list, limit};
  const std::ptrdiff_t item_cost = width_of(data) + 1;
  // Threads would count everything, where one can stop at the limit.
  if (!takes_all) return job.fill(0, data.count(), 0);
  if constexpr (kWritesMatrixHits) {
    const int last = data.rank() - 1;
    if (width_of(data) == 4 && list.width == 4 && list.places.step != 0 &&
        Access::strides(data)[last] == 1 && data.shape()[last] >= 4 &&
        data.shape()[last] * data.shape()[greater(last - 1, 0)] >= 32 &&
        !splits(job.turns, item_cost)) {
      return list_by_matrix(data, list);
    }
  }
  return compact<Nonzeros>(job, item_cost);
}

#endif

}  // namespace pluck::detail

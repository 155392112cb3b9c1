// SPDX-License-Identifier: Apache-2.0
#include "kernels/masking/loops/hit_coordinates.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/tuning.h"

namespace pluck::detail {
namespace {

// Ends a list, and lies past the end of every period.
constexpr Hit kLastHit = UINT16_MAX;

// A divisor, for numbers below `kBatchSpan`.
struct Divisor {
  std::size_t value;
  std::size_t reciprocal;

  explicit Divisor(std::size_t divisor) : value(divisor), reciprocal(0x10000U / divisor) {}

  // One more than the quotient of `excess`, or rarely the quotient itself.
  std::size_t steps_over(std::size_t excess) const { return (excess * reciprocal >> 16) + 1; }
};

// An axis, as a batch sees it: its coordinate grows once in each `period` elements, and wraps at
// `size`. The batch starts `phase` elements into the period of `coordinate`.
struct Axis {
  Divisor period;
  Divisor size;
  std::size_t phase;
  std::size_t coordinate;
};

// Writes each hit's place in its period `phase_offset` bytes after its place in `to`, and then its
// coordinate there. So the last two axes take one pass, and with an offset of 0, any other does.
template <class Index>
PLUCK_NOINLINE void write_axis(const Hit* hits, const Axis& axis, StridedPointer to,
                               std::ptrdiff_t phase_offset) {
  std::size_t phase = axis.phase;
  std::size_t coordinate = axis.coordinate;
  for (std::size_t hit = *hits++;;) {
    const std::size_t period_end = lesser<std::size_t>(axis.period.value - phase, kLastHit);
    for (; hit < period_end; hit = *hits++) {
      to.shifted(phase_offset).put(static_cast<Index>(phase + hit));
      to.put(static_cast<Index>(coordinate));
    }
    if (hit == kLastHit) return;
    const std::size_t periods = axis.period.steps_over(hit - period_end);
    phase -= periods * axis.period.value;
    coordinate += periods;
    while (PLUCK_UNLIKELY(coordinate >= axis.size.value)) {
      coordinate -= axis.size.steps_over(coordinate - axis.size.value) * axis.size.value;
    }
  }
}

// The same without a branch, for periods with so few hits that their ends would be mispredicted.
// The period is below `kBatchSpan`.
template <class Index>
void write_short_axis(const Hit* hits, const Axis& given, StridedPointer to,
                      std::ptrdiff_t phase_offset) {
  const Axis axis = given;
  // These are exact for 16-bit numbers. A long axis wraps once at most.
  const std::uint64_t per_period = std::uint64_t{UINT32_MAX} / axis.period.value + 1;
  const std::uint64_t per_size = std::uint64_t{UINT32_MAX} / axis.size.value + 1;
  const bool is_long = axis.size.value >= kBatchSpan;
  for (; *hits != kLastHit; ++hits) {
    const std::size_t phase = axis.phase + *hits;
    const auto periods = static_cast<std::size_t>(phase * per_period >> 32);
    const std::size_t turns = axis.coordinate + periods;
    const auto wraps = is_long ? std::size_t{turns >= axis.size.value}
                               : static_cast<std::size_t>(turns * per_size >> 32);
    to.shifted(phase_offset).put(static_cast<Index>(phase - periods * axis.period.value));
    to.put(static_cast<Index>(turns - wraps * axis.size.value));
  }
}

}  // namespace

void fill_indices(StridedPointer to, std::ptrdiff_t width, std::ptrdiff_t count,
                  std::int64_t value) {
  with_width<kBuiltIndices>(width, [&](auto bits) {
    for (; count != 0; --count) to.put(static_cast<decltype(bits)>(value));
  });
}

void write_positions(StridedPointer list, std::ptrdiff_t width, const HitBatch& batch) {
  with_width<kBuiltIndices>(width, [&](auto bits) {
    StridedPointer to = list.after(batch.before);
    const std::ptrdiff_t start = batch.start;
    const Hit* const end = batch.hits + batch.count;
    for (const Hit* hit = batch.hits; hit != end; ++hit) {
      to.put(static_cast<decltype(bits)>(start + *hit));
    }
  });
}

// Goes over the batch once for each axis but the last, and divides only for its start.
void write_coordinates(const CoordinateList& list, const Shape& shape, const HitBatch& batch) {
  const int rank = shape.rank();
  PLUCK_ASSERT(rank > 0 && batch.count > 0);
  if (rank == 1) return write_positions(list.first, list.width, batch);
  const std::size_t last = batch.hits[batch.count - 1];
  batch.hits[batch.count] = kLastHit;
  auto outer = static_cast<std::size_t>(batch.start);
  std::size_t period = 1;
  std::size_t phase = 0;
  for (int axis = rank - 1; axis >= 0; --axis) {
    const auto size = static_cast<std::size_t>(shape[axis]);
    std::size_t coordinate = outer;
    outer = coordinate < size ? 0 : coordinate / size;
    coordinate -= outer * size;
    const StridedPointer to = list.at(batch.before, axis);
    if (axis < rank - 2 && (size == 1 || phase + last < period)) {
      fill_indices(to, list.width, batch.count, static_cast<std::ptrdiff_t>(coordinate));
    } else if (axis < rank - 1) {
      const Axis seen{Divisor(period), Divisor(size), phase, coordinate};
      const std::ptrdiff_t phase_offset = axis == rank - 2 ? list.axis_step : 0;
      const bool is_short =
          kSuperscalar && period < kBatchSpan &&
          static_cast<std::size_t>(batch.count) * period < tuning::kLeastHitsPerCoordinate * last;
      with_width<kBuiltIndices>(list.width, [&](auto bits) {
        if (is_short) return write_short_axis<decltype(bits)>(batch.hits, seen, to, phase_offset);
        write_axis<decltype(bits)>(batch.hits, seen, to, phase_offset);
      });
    }
    phase += coordinate * period;
    period *= size;
  }
}

}  // namespace pluck::detail

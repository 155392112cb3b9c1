#include "kernels/engines/masked_moves.h"

#include "kernels/micro/copy_bytes.h"
#include "kernels/micro/element_bits.h"
#include "kernels/micro/move_hits.h"

namespace pluck::detail {
namespace {

struct PackElements {
  const Compaction& compaction;
  const TensorView& data;
  const Places& to;

  PLUCK_NOINLINE std::ptrdiff_t fill(std::ptrdiff_t begin, std::ptrdiff_t end,
                                     std::ptrdiff_t hits) const {
    for (HitBatches batch(compaction, begin, end); batch.next(); hits += batch.size()) {
      take_hits(to.after(hits), batch.line_of(data), batch.hits(), batch.size(), width_of(data));
    }
    return hits;
  }
};

// A coordinate in the first `axes` axes of a view. It is far smaller than a nest and its walk.
class Odometer {
 public:
  // At element `flat` of those axes.
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only `axes` positions are used.
  Odometer(const TensorView& view, int axes, std::ptrdiff_t flat) : view_(view), axes_(axes) {
    for (int axis = axes - 1; axis >= 0; --axis) {
      const std::ptrdiff_t outer = flat == 0 ? 0 : flat / view.shape()[axis];
      at_[axis] = flat - outer * view.shape()[axis];
      flat = outer;
    }
  }

  // The coordinate's place in `view`, in bytes from its first element.
  std::ptrdiff_t offset_in(const TensorView& view) const {
    std::ptrdiff_t offset = 0;
    for (int axis = 0; axis < axes_; ++axis) offset += at_[axis] * Access::strides(view)[axis];
    return offset * width_of(view);
  }

  // Moves on, leaving the axis `held` alone. After the last coordinate it returns false, and is
  // back at the first.
  bool next(int held = -1) {
    for (int axis = axes_ - 1; axis >= 0; --axis) {
      if (axis != held && ++at_[axis] < view_.shape()[axis]) return true;
      at_[axis] = 0;
    }
    return false;
  }

 private:
  const TensorView& view_;
  int axes_;
  std::ptrdiff_t at_[kMaxRank];
};

struct PackSlices {
  const Compaction& compaction;
  const TensorView& data;
  const Tensor& out;
  int axis;
  // The axes from here on are copied as one run of `run_bytes`.
  int run_axis;
  std::ptrdiff_t run_bytes;

  PLUCK_NOINLINE std::ptrdiff_t fill(std::ptrdiff_t begin, std::ptrdiff_t end,
                                     std::ptrdiff_t hits) const {
    Odometer other(data, run_axis, 0);
    const std::ptrdiff_t out_step = axis_step(out, axis);
    for (HitBatches batch(compaction, begin, end); batch.next(); hits += batch.size()) {
      const std::ptrdiff_t step = axis_step(data, axis);
      do {
        const Byte* const from = bytes_of(data) + other.offset_in(data) + batch.start() * step;
        Byte* const to = bytes_of(out) + other.offset_in(out) + hits * out_step;
        if (run_bytes == width_of(data)) {
          take_hits({address_of(to), out_step}, {address_of(from), step}, batch.hits(),
                    batch.size(), run_bytes);
          continue;
        }
        for (std::ptrdiff_t i = 0; i < batch.size(); ++i) {
          copy_bytes(to + i * out_step, from + batch.hits()[i] * step, run_bytes);
        }
      } while (other.next(axis));
    }
    return hits;
  }
};

struct SpreadElements {
  const Compaction& compaction;
  const TensorView& source;
  const Tensor& out;
  // The source is lines of `length` elements, `step` bytes apart, over its first `outer_axes` axes.
  int outer_axes;
  std::ptrdiff_t length;
  std::ptrdiff_t step;

  PLUCK_NOINLINE std::ptrdiff_t fill(std::ptrdiff_t begin, std::ptrdiff_t end,
                                     std::ptrdiff_t hits) const {
    const std::ptrdiff_t lines_before = hits < length ? 0 : hits / length;
    std::ptrdiff_t column = hits - lines_before * length;
    Odometer line(source, outer_axes, lines_before);
    for (HitBatches batch(compaction, begin, end); batch.next(); hits += batch.size()) {
      for (std::ptrdiff_t done = 0; done < batch.size();) {
        const std::ptrdiff_t count = lesser(batch.size() - done, length - column);
        const Places from{address_of(bytes_of(source) + line.offset_in(source)), step};
        put_hits(batch.line_of(out), from.after(column), batch.hits() + done, count, width_of(out));
        done += count;
        column += count;
        if (column == length) {
          column = 0;
          line.next();
        }
      }
    }
    return hits;
  }
};

struct PackRuns {
  const Compaction& compaction;
  const Tensor& values;
  const Tensor* counts;

  PLUCK_NOINLINE std::ptrdiff_t fill(std::ptrdiff_t begin, std::ptrdiff_t end,
                                     std::ptrdiff_t hits) const {
    const TensorView& data = compaction.tested();
    const std::ptrdiff_t hits_before = hits;
    std::ptrdiff_t run_start = 0;
    HitBatches batch(compaction, begin, counts != nullptr ? compaction.length() : end);
    // The last run may end in a later chunk, so for its length the search goes on to the next hit.
    // Where no run starts before `end`, the chunk's count has shown it, and this is not called.
    std::ptrdiff_t run_end = compaction.length();
    while (batch.next()) {
      const Hit* const list = batch.hits();
      std::ptrdiff_t size = batch.size();
      while (size > 0 && batch.start() + list[size - 1] >= end)
        run_end = batch.start() + list[--size];
      if (size == 0) break;
      take_hits(list_places(values).after(hits), batch.line_of(data), list, size, width_of(data));
      if (counts != nullptr) {
        if (hits != hits_before) store_count(hits - 1, batch.start() + list[0] - run_start);
        store_gaps(hits, list, size - 1);
        run_start = batch.start() + list[size - 1];
      }
      hits += size;
      if (size < batch.size()) break;
    }
    if (counts != nullptr) store_count(hits - 1, run_end - run_start);
    return hits;
  }

  void store_count(std::ptrdiff_t run, std::ptrdiff_t count) const {
    store_index(bytes_of(*counts) + run * list_places(*counts).step, width_of(*counts), count);
  }

  void store_gaps(std::ptrdiff_t first_run, const Hit* list, std::ptrdiff_t gaps) const {
    Places to = list_places(*counts).after(first_run);
    with_width<kBuiltIndices>(width_of(*counts), [&](auto bits) PLUCK_INLINE_LAMBDA {
      for (std::ptrdiff_t i = 0; i < gaps; ++i) {
        to.put(static_cast<decltype(bits)>(list[i + 1] - list[i]));
      }
    });
  }
};

// Shorter runs are moved element by element, which needs no call for each.
constexpr std::ptrdiff_t kLeastRunElements = PLUCK_MICROCONTROLLER ? 8 : 5;

}  // namespace

std::ptrdiff_t pack_elements(Compaction& compaction, const TensorView& data, const Places& to) {
  return compaction.run(PackElements{compaction, data, to});
}

void pack_slices(Compaction& compaction, const TensorView& data, int axis, const Tensor& out) {
  PackSlices job{compaction, data, out, axis, data.rank(), width_of(data)};
  std::ptrdiff_t run = 1;
  for (int inner = data.rank() - 1; inner > axis; --inner) {
    const std::ptrdiff_t size = data.shape()[inner];
    if (size > 1 && (Access::strides(data)[inner] != run || Access::strides(out)[inner] != run))
      break;
    run *= size;
    if (run >= kLeastRunElements) {
      job.run_axis = inner;
      job.run_bytes = run * width_of(data);
    }
  }
  compaction.run(job);
}

void spread_elements(Compaction& compaction, const TensorView& source, const Tensor& out) {
  if (source.count() == 0) return;
  SpreadElements job{compaction, source, out, source.rank(), 1, width_of(source)};
  for (; job.outer_axes > 0; --job.outer_axes) {
    const std::ptrdiff_t size = source.shape()[job.outer_axes - 1];
    const std::ptrdiff_t step = step_of(source, job.outer_axes - 1);
    if (size == 1) continue;
    if (job.length == 1) job.step = step;
    if (Places{0, job.step}.after(job.length).address != static_cast<std::uintptr_t>(step)) break;
    job.length *= size;
  }
  compaction.run(job);
}

std::ptrdiff_t pack_runs(Compaction& compaction, const Tensor& values, const Tensor* counts) {
  return compaction.run(PackRuns{compaction, values, counts});
}

}  // namespace pluck::detail

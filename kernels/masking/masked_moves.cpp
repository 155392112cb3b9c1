#include "kernels/masking/masked_moves.h"

#include "kernels/masking/compaction.h"
#include "kernels/masking/loops/move_hits.h"

namespace pluck::detail {
namespace {

// The turns of a mask over a tensor that it is laid on, and how to move that tensor's elements.
struct MaskedTensor {
  Turns turns;
  const TensorView& view;
  Line line;
  HitRun run;

  // `view` and `mask` broadcast to `shape`. With `allows_runs`, the last axes, if the mask does not
  // change along them, become one run for each hit.
  PLUCK_NOINLINE MaskedTensor(const KernelContext& ctx, const TensorView& tensor,
                              const TensorView& mask, const Shape& shape,
                              std::ptrdiff_t packed_step, bool allows_runs)
      : turns(ctx, mask, shape, shape.count(), last_line(mask, shape, 0, shape.rank())),
        view(tensor),
        line{},
        run{1, 0, packed_step, width_of(tensor)} {
    int axes = shape.rank();
    if (allows_runs && turns.line.step == 0) {
      const Line each = last_line(view, shape, turns.line.first_axis, axes);
      run.length = each.length;
      run.line_step = each.step;
      axes = each.first_axis;
      turns.count /= each.length;
      turns.line = last_line(mask, shape, 0, axes);
    }
    line = last_line(view, shape, 0, axes);
    if (line.first_axis > turns.line.first_axis) {
      turns.line = last_line(mask, shape, line.first_axis, axes);
    }
  }

  // A 1-d `mask` over the first elements of `view`.
  PLUCK_ALWAYS_INLINE MaskedTensor(const KernelContext& ctx, const TensorView& tensor,
                                   const TensorView& mask)
      : turns(ctx, mask, tensor.shape(), mask.count(),
              last_line(tensor, tensor.shape(), 0, tensor.rank())),
        view(tensor),
        line(turns.line),
        run{1, 0, 0, width_of(tensor)} {
    turns.line.step = step_of(mask, 0);
    turns.is_flat = true;
  }

  std::ptrdiff_t item_cost() const { return cost_of(run.length, run.width) + 1; }
};

struct PackElements : MaskedTensor {
  Places to;

  PLUCK_NOINLINE std::ptrdiff_t fill(std::ptrdiff_t begin, std::ptrdiff_t end,
                                     std::ptrdiff_t hits) const {
    for (HitBatches<TruePlaces> batch(turns, begin, end); batch.next(line.first_axis > 0);
         hits += batch.size()) {
      take_hits({batch.places_in(view, line), to.every(run.length).after(hits), batch.hits(),
                 batch.size()},
                run);
    }
    return hits;
  }
};

struct SpreadElements : MaskedTensor {
  const TensorView& source;
  // With runs, this is all of the source.
  Line source_line;

  PLUCK_NOINLINE std::ptrdiff_t fill(std::ptrdiff_t begin, std::ptrdiff_t end,
                                     std::ptrdiff_t hits) const {
    for (HitBatches<TruePlaces> batch(turns, begin, end); batch.next(line.first_axis > 0);
         hits += batch.size()) {
      HitMove move{batch.places_in(view, line), {}, batch.hits(), 0};
      for (std::ptrdiff_t done = 0; done < batch.size();
           done += move.count, move.hits += move.count) {
        move.count = lesser(batch.size() - done, find_source(hits + done, move.packed));
        put_hits(move, run);
      }
    }
    return hits;
  }

  // Sets `from` to the source's runs from that of `hit` on, and returns how many lie in its line.
  PLUCK_NOINLINE std::ptrdiff_t find_source(std::ptrdiff_t hit, Places& from) const {
    const Places first{address_of(source.data()), source_line.step};
    if (source_line.first_axis == 0) {
      from = first.every(run.length).after(hit);
      return PTRDIFF_MAX;
    }
    const std::ptrdiff_t lines = hit / source_line.length;
    const std::ptrdiff_t column = hit - lines * source_line.length;
    from =
        first
            .shifted(OuterOdometer(source.shape(), source_line.first_axis, lines).offset_in(source))
            .after(column);
    return source_line.length - column;
  }
};

struct PackSlices {
  Turns turns;
  const TensorView& data;
  const Tensor& out;
  int axis;
  // The axes from here on, other than `axis`, are a hit's run.
  int run_axis;
  HitRun run;

  PLUCK_NOINLINE std::ptrdiff_t fill(std::ptrdiff_t begin, std::ptrdiff_t end,
                                     std::ptrdiff_t hits) const {
    OuterOdometer other(data.shape(), run_axis, 0);
    for (HitBatches<TruePlaces> batch(turns, begin, end); batch.next(); hits += batch.size()) {
      do {
        take_hits({along_axis(data, other).after(batch.start()), along_axis(out, other).after(hits),
                   batch.hits(), batch.size()},
                  run);
      } while (other.next(axis));
    }
    return hits;
  }

  PLUCK_ALWAYS_INLINE Places along_axis(const TensorView& view, const OuterOdometer& other) const {
    return {address_of(bytes_of(view) + other.offset_in(view)), step_of(view, axis)};
  }
};

}  // namespace

std::ptrdiff_t pack_elements(const KernelContext& ctx, const TensorView& data,
                             const TensorView& mask, const Shape& shape, const Tensor& out) {
  const Places to = list_places(out);
  const PackElements job{{ctx, data, mask, shape, to.step, /*allows_runs=*/true}, to};
  return compact<TruePlaces>(job, job.item_cost()) * job.run.length;
}

std::ptrdiff_t pack_flattened(const KernelContext& ctx, const TensorView& data,
                              const TensorView& mask, const Tensor& out) {
  const PackElements job{{ctx, data, mask}, list_places(out)};
  return compact<TruePlaces>(job, job.item_cost());
}

void pack_slices(const KernelContext& ctx, const TensorView& data, const TensorView& mask, int axis,
                 const Tensor& out) {
  // A run takes in the last axes, or if none follows `axis`, those just before it.
  const bool is_last = last_line(out, out.shape(), axis + 1, data.rank()).length == 1;
  const int end = is_last ? axis : data.rank();
  const Line packed = last_line(out, out.shape(), is_last ? 0 : axis + 1, end);
  const Line each = last_line(data, data.shape(), packed.first_axis, end);
  const PackSlices job{{ctx, mask},
                       data,
                       out,
                       axis,
                       each.first_axis,
                       {each.length, each.step, packed.step, width_of(data)}};
  compact<TruePlaces>(job, cost_of(data.count() / data.shape()[axis], width_of(data)));
}

void spread_elements(const KernelContext& ctx, const TensorView& source, const TensorView& mask,
                     const Tensor& out) {
  const Line line = last_line(source, source.shape(), 0, source.rank());
  const SpreadElements job{
      {ctx, out, mask, out.shape(), line.step, line.first_axis == 0}, source, line};
  compact<TruePlaces>(job, job.item_cost());
}

}  // namespace pluck::detail

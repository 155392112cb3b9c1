// SPDX-License-Identifier: Apache-2.0
#include <new>

#include "kernels/spatial/resize_axis.h"
#include "kernels/spatial/resize_filters.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

// The positions of either dtype, so that one driver serves both.
class BilinearAxis {
 public:
  BilinearAxis(Dtype dtype, std::ptrdiff_t length, std::ptrdiff_t size,
               const ResizeOptions& options)
      : is_fixed_(!is_built_among<kSingleDtypes>(dtype)) {
    if (is_fixed_) {
      new (&fixed_) FixedAxis(length, size, options);
    } else {
      new (&float_) FloatAxis(length, size, options);
    }
  }

  PLUCK_FAST_INLINE Neighbours neighbours(std::ptrdiff_t i) const {
    return is_fixed_ ? fixed_.neighbours(i) : float_.neighbours(i);
  }

 private:
  bool is_fixed_;
  union {
    FixedAxis fixed_;
    FloatAxis float_;
  };
};

struct BilinearJob {
  void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const ImageLoop& columns = images.columns;
    const ImageLoop& channels = images.channels;
    const std::ptrdiff_t adjacent = channels.is_packed(width_of(images.data())) ? channels.size : 1;
    ColumnTile tile;
    BilinearRows rows;
    rows.tile = &tile;
    rows.row_step = images.rows.to_step;
    rows.column_step = columns.to_step;
    rows.dtype = images.data().dtype();
    for (std::ptrdiff_t x = 0; x < columns.size; x += tuning::kBilinearTile) {
      rows.columns = lesser(columns.size - x, tuning::kBilinearTile);
      for (std::ptrdiff_t i = 0; i < rows.columns; ++i) {
        const Neighbours column = across.neighbours(x + i);
        tile.left[i] = column.low * columns.from_step;
        tile.right[i] = column.high * columns.from_step;
        tile.weight[i] = column.weight;
      }
      const BilinearKernel kernel = choose_bilinear_kernel(isa, rows, adjacent);
      // If the groups do not divide the channels, a last one moves back to fit.
      for (std::ptrdiff_t done = 0; done != channels.size;
           done += rows.groups.size * kernel.lanes) {
        done = lesser(done, channels.size - kernel.lanes);
        rows.groups = {(channels.size - done) / kernel.lanes, kernel.lanes * channels.from_step,
                       kernel.lanes * channels.to_step};
        images.each_image(begin, end, [&](ImageRows image) PLUCK_INLINE_LAMBDA {
          image.from += done * channels.from_step;
          image.to += done * channels.to_step + x * columns.to_step;
          blend_rows(kernel, image, rows);
        });
      }
    }
  }

  PLUCK_ALWAYS_INLINE void blend_rows(const BilinearKernel& kernel, const ImageRows& image,
                                      BilinearRows& rows) const {
    Neighbours next = down.neighbours(image.begin);
    for (std::ptrdiff_t y = image.begin; y != image.end;) {
      const Neighbours row = next;
      rows.top = image.from + row.low * images.rows.from_step;
      rows.bottom = image.from + row.high * images.rows.from_step;
      rows.to = image.to + y * rows.row_step;
      next = down.neighbours(++y);
      rows.weights[0] = row.weight, rows.weights[1] = next.weight;
      if (kernel.loops[1] != nullptr && y != image.end && next.low == row.low &&
          next.high == row.high) {
        kernel.loops[1](rows);
        next = down.neighbours(++y);
      } else {
        kernel.loops[0](rows);
      }
    }
  }

  const Images& images;
  Isa isa;
  BilinearAxis down;
  BilinearAxis across;
};

}  // namespace

void resize_bilinear(const KernelContext& ctx, const Images& images, const ResizeOptions& options) {
  const Dtype dtype = images.data().dtype();
  const BilinearJob job{images,
                        ctx.isa(),
                        {dtype, images.data_height(), images.rows.size, options},
                        {dtype, images.data_width(), images.columns.size, options}};
  parallel_for<&BilinearJob::run>(
      ctx, job, images.row_count(),
      cost_of(images.columns.size * images.channels.size, tuning::kBilinearCost));
}

}  // namespace pluck::detail

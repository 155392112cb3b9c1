// SPDX-License-Identifier: Apache-2.0
#include "kernels/layout/loops/copy_bytes.h"
#include "kernels/spatial/loops/pixel_pieces.h"
#include "kernels/spatial/resize_axis.h"
#include "kernels/spatial/resize_filters.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

// Some of each pixel: a loop over like pieces, from `offset` bytes on.
struct PieceRun {
  const PixelPiece& piece;
  std::ptrdiff_t offset;
  ImageLoop loop;
};

class NearestJob {
 public:
  NearestJob(const Images& images, const ResizeOptions& options)
      : images_(images),
        options_(options),
        width_(width_of(images.data())),
        is_packed_(images.channels.is_packed(width_)),
        pixel_bytes_(is_packed_ ? images.channels.size * width_ : width_) {}

  // Whether each pixel just becomes a square of four. Halves are exact in f32 up to 2^23.
  bool doubles() const {
    return !kPreferSize && !options_.align_corners &&
           (images_.rows.size | images_.columns.size) < 1 << 23 &&
           images_.rows.size - images_.data_height() == images_.data_height() &&
           images_.columns.size - images_.data_width() == images_.data_width();
  }

  // Counts pairs of rows.
  void double_rows(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const ImageLoop& rows = images_.rows;
    const ImageLoop& columns = images_.columns;
    images_.each_image(2 * begin, 2 * end, [&](const ImageRows& image) PLUCK_INLINE_LAMBDA {
      each_piece(image, [&](const PieceRun& run) PLUCK_INLINE_LAMBDA {
        const ImageLoop loops[] = {
            {columns.size / 2, columns.from_step, twice(columns.to_step)},
            {(image.end - image.begin) / 2, rows.from_step, twice(rows.to_step)},
            run.loop};
        DoubledBlock block;
        block.column_step = columns.to_step, block.row_step = rows.to_step;
        block.piece_bytes = run.piece.bytes;
        const DoubleLoop zip = columns.is_packed(width_) && pixel_bytes_ == width_
                                   ? zip_loop(width_, columns.size / 2)
                                   : nullptr;
        run_block(zip != nullptr ? zip : run.piece.make_squares, block,
                  image.from + image.begin / 2 * rows.from_step + run.offset,
                  image.to + image.begin * rows.to_step + run.offset, loops, zip != nullptr);
      });
    });
  }

  void pick_rows(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const ImageLoop& columns = images_.columns;
    const FloatAxis across(images_.data_width(), columns.size, options_);
    std::ptrdiff_t offsets[tuning::kNearestTile];
    for (std::ptrdiff_t x = 0; x < columns.size; x += tuning::kNearestTile) {
      const std::ptrdiff_t count = lesser(columns.size - x, tuning::kNearestTile);
      for (std::ptrdiff_t i = 0; i < count; ++i)
        offsets[i] = across.nearest(x + i) * columns.from_step;
      PickedRow row;
      row.offsets = offsets, row.count = count, row.to_step = columns.to_step;
      images_.each_image(begin, end, [&](ImageRows image) PLUCK_INLINE_LAMBDA {
        image.to += x * columns.to_step;
        pick_tile(image, row);
      });
    }
  }

 private:
  // A loop of one turn may have a step that no second turn could take.
  static std::ptrdiff_t twice(std::ptrdiff_t step) {
    return static_cast<std::ptrdiff_t>(2 * static_cast<std::size_t>(step));
  }

  // Cuts a pixel into the largest pieces that its alignment allows.
  template <class Visit>
  PLUCK_ALWAYS_INLINE void each_piece(const ImageRows& image, Visit visit) const {
    const std::uintptr_t bits = address_of(image.from) | address_of(image.to) |
                                images_.rows.step_bits() | images_.columns.step_bits() |
                                (is_packed_ ? 0 : images_.channels.step_bits());
    for (std::ptrdiff_t done = 0; done != pixel_bytes_;) {
      const PixelPiece piece =
          largest_piece(pixel_bytes_ - done, bits | static_cast<std::size_t>(done));
      const std::ptrdiff_t count = (pixel_bytes_ - done) / piece.bytes;
      visit(PieceRun{piece, done,
                     is_packed_ ? ImageLoop{count, piece.bytes, piece.bytes} : images_.channels});
      done += count * piece.bytes;
    }
  }

  PLUCK_ALWAYS_INLINE void pick_tile(const ImageRows& image, PickedRow& row) const {
    const ImageLoop& rows = images_.rows;
    const FloatAxis down(images_.data_height(), rows.size, options_);
    // A row with the source of the one before is a copy of it.
    const bool copies = !kPreferSize && is_packed_ && row.to_step == pixel_bytes_ &&
                        rows.size > images_.data_height();
    const auto pick = [&](auto loop, std::ptrdiff_t offset, bool is_last) PLUCK_INLINE_LAMBDA {
      std::ptrdiff_t previous = -1;
      for (std::ptrdiff_t y = image.begin; y != image.end; ++y) {
        const std::ptrdiff_t source = down.nearest(y);
        Byte* const to = image.to + y * rows.to_step;
        if (!copies || source != previous) {
          row.from = image.from + source * rows.from_step + offset;
          row.to = to + offset;
          loop(row);
        } else if (is_last) {
          copy_bytes(to, to - rows.to_step, row.count * pixel_bytes_);
        }
        previous = source;
      }
    };
    if (kSuperscalar && pixel_bytes_ > tuning::kLongestInlineItem) {
      row.piece_bytes = pixel_bytes_;
      return pick(pick_long_pixels, 0, true);
    }
    each_piece(image, [&](const PieceRun& run) PLUCK_INLINE_LAMBDA {
      row.pieces = run.loop, row.piece_bytes = run.piece.bytes;
      pick(run.piece.pick, run.offset,
           run.offset + run.loop.size * run.piece.bytes == pixel_bytes_);
    });
  }

  const Images& images_;
  const ResizeOptions& options_;
  std::ptrdiff_t width_;
  // Whether the channels are adjacent in both images. If not, each is a pixel of its own.
  bool is_packed_;
  std::ptrdiff_t pixel_bytes_;
};

}  // namespace

void resize_nearest(const KernelContext& ctx, const Images& images, const ResizeOptions& options) {
  const NearestJob job(images, options);
  const std::ptrdiff_t row_cost =
      cost_of(images.columns.size * images.channels.size, 2 * width_of(images.data()));
  if (job.doubles()) {
    parallel_for<&NearestJob::double_rows>(ctx, job, images.row_count() / 2, 2 * row_cost);
  } else {
    parallel_for<&NearestJob::pick_rows>(ctx, job, images.row_count(), row_cost);
  }
}

}  // namespace pluck::detail

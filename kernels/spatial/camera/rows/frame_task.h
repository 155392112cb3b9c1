// SPDX-License-Identifier: Apache-2.0
// The picture that a checked call is to write, and the two ways of doing so.
#pragma once

#include "kernels/spatial/camera/frame_scratch.h"
#include "kernels/spatial/camera/result_image.h"
#include "runtime/parallel.h"

namespace pluck::detail {

struct FrameTask {
  // Whether each row of the frame is contiguous, and any halves in it are aligned if they must be.
  bool has_packed_rows(bool needs_alignment) const;
  // Fills a table of the result's elements for each of its channels, in `scratch.tables`.
  void fill_tables(const Byte* (&tables)[3]) const;
  // The bytes from a pixel's first channel to its red, and on to its green, if a channel takes
  // `step`.
  std::ptrdiff_t red_offset(std::ptrdiff_t step) const { return is_bgr ? 2 * step : 0; }
  std::ptrdiff_t color_step(std::ptrdiff_t step) const { return is_bgr ? -step : step; }

  // Calls `(job.*kRun)(chunk, begin, end)` over the rows, in at most `most_chunks` chunks.
  template <auto kRun, class Job>
  PLUCK_ALWAYS_INLINE void each_row(const Job& job, int most_chunks) const {
    const int rows = plan.down.picture().count;
    if (PLUCK_LIKELY(ctx.executor() == nullptr)) return (job.*kRun)(0, 0, rows);
    ctx.bulk_execute(rows, greater<std::ptrdiff_t>(grain(), rows / (most_chunks + 1) + 1),
                     [&job](int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
                       (job.*kRun)(chunk, static_cast<int>(begin), static_cast<int>(end));
                     });
  }
  std::ptrdiff_t grain() const;

  const KernelContext& ctx;
  const FramePlan& plan;
  const LevelMap& map;
  const FrameScratch& scratch;
  FrameBytes frame;
  ResultImage picture;
  bool is_bgr;
};

// Exists only with `kGathersPixels`. Writes nothing, and gives false, if vectors cannot read the
// frame.
bool write_by_vectors(const FrameTask& task);
void write_by_pixels(const FrameTask& task);

}  // namespace pluck::detail

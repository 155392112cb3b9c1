// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/heatmap.h>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/heads/outputs.h"
#include "kernels/heads/pose/map_peaks.h"

namespace pluck {
namespace detail {
namespace {

bool plan(Call& call, const TensorView& view, Quantization quantization, Scores& maps) {
  return maps.read(call, view, 3, "maps", quantization) &&
         check_at_least(call, lesser(maps.axis[0].size, maps.axis[1].size), 1, "maps");
}

void write_keypoints(Isa isa, const Scores& maps, const Tensor& points, const Tensor* scores) {
  each_peak(isa, maps,
            [&](std::ptrdiff_t channel, std::ptrdiff_t x, std::ptrdiff_t y, const Byte* peak)
                PLUCK_INLINE_LAMBDA {
                  write_row(points, channel, x, y);
                  if (scores != nullptr) write_float(*scores, channel, maps.score(peak));
                });
}

}  // namespace
}  // namespace detail

using namespace detail;

Error heatmap_keypoints_out(KernelContext& ctx, const TensorView& maps, Quantization quantization,
                            Output points, OptionalOutput scores, const KeypointOptions& options) {
  Call call(ctx, "heatmap_keypoints");
  Scores input;
  input.logits = options.logits;
  if (!plan(call, maps, quantization, input)) return call.finish();
  const auto [rows, columns, channels] = input.axis;
  const Shape table = table_of(channels.size, 2);
  if (call.index_output_dtype(*points, greater(rows.size, columns.size) - 1, "points") &&
      call.place(*points, table, "points") &&
      (!scores || (call.output_dtype(*scores, exactly(Dtype::f32), "scores") &&
                   place_list(call, *scores, channels.size, "scores")))) {
    set_shape(*points, table);
    if (scores) set_length(*scores, channels.size);
    write_keypoints(ctx.isa(), input, *points, scores.get());
  }
  return call.finish();
}

std::array<Shape, 2> heatmap_keypoints_shape(const TensorView& maps, Quantization quantization,
                                             const KeypointOptions& /*options*/) {
  Query query;
  Scores input;
  plan(query.call(), maps, quantization, input);
  const std::ptrdiff_t count = input.axis[2].size;
  return {query.answer(Shape{count, 2}), query.answer(list_of(count))};
}

ScratchSize heatmap_keypoints_scratch(const TensorView& maps, Quantization quantization,
                                      const KeypointOptions& options) {
  return no_scratch(heatmap_keypoints_shape(maps, quantization, options)[0]);
}

}  // namespace pluck

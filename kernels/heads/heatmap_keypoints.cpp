#include <pluck/heads/heatmap.h>

#include "kernels/common/keys/key_screen.h"
#include "kernels/common/tuning.h"
#include "kernels/heads/attributes.h"
#include "kernels/heads/outputs.h"
#include "kernels/heads/scores.h"

namespace pluck {
namespace detail {
namespace {

bool plan(Call& call, const TensorView& view, Quantization quantization, Scores& maps) {
  return maps.read(call, view, 3, "maps", quantization) &&
         check_at_least(call, lesser(maps.axis[0].size, maps.axis[1].size), 1, "maps");
}

const Byte* cell_at(const Scores& maps, const Byte* map, std::ptrdiff_t cell) {
  const auto [rows, columns, channels] = maps.axis;
  return map + cell / columns.size * rows.step + cell % columns.size * columns.step;
}

// The elements of `width` bytes that the search for extremes takes at once.
constexpr std::ptrdiff_t searched_lanes(std::ptrdiff_t width) {
#if defined(PLUCK_USES_DSP) && !PLUCK_HAS_VECTORS
  return width == 1 ? 4 : 1;
#else
  return PLUCK_HAS_VECTORS ? (PLUCK_HAS_AVX2_PATH ? 32 : 16) / width : 1;
#endif
}

// How many neighbouring cells to search as further maps, where the maps are too few for the lanes.
std::ptrdiff_t cells_to_fold(const ExtremeLines& lines) {
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(lines.rule.dtype));
  const std::ptrdiff_t lanes = searched_lanes(width);
  if (kPreferSize || lines.count == 1 || lines.count >= lanes || lines.line_step != width ||
      lines.step != lines.count * width) {
    return 1;
  }
  const std::ptrdiff_t fold =
      lesser(greater(2 * lanes, tuning::kLeastFoldedLines), tuning::kHeadArgmaxTile) / lines.count;
  return lines.length >= fold * tuning::kShortestFoldedLine ? fold : 1;
}

// Leaves in `cells` the peak of each map: the best of those of its `fold` lines, which `cells` has,
// and of its last few cells, which no line has.
PLUCK_NOINLINE void unfold_peaks(const Scores& maps, const Byte* first, std::ptrdiff_t count,
                                 std::ptrdiff_t fold, std::ptrdiff_t* cells) {
  const std::ptrdiff_t length = maps.axis[0].size * maps.axis[1].size, step = maps.axis[1].step;
  with_width<kBuiltData & ~dtypes_of_width(8)>(maps.axis[2].step, [&](auto bits) {
    using Bits = decltype(bits);
    const KeyCoding<Bits> coding(maps.dtype, Order::greatest_first);
    for (std::ptrdiff_t map = 0; map != count; ++map, first += sizeof(Bits)) {
      Bits best = 0;
      std::ptrdiff_t peak = PTRDIFF_MAX;
      const auto offer = [&](std::ptrdiff_t cell) PLUCK_INLINE_LAMBDA {
        const Bits key = coding.key(load<Bits>(first + cell * step));
        if (PLUCK_LIKELY(key < best) || (key == best && cell > peak)) return;
        best = key;
        peak = cell;
      };
      for (std::ptrdiff_t i = 0; i != fold; ++i) offer(cells[map + i * count] * fold + i);
      for (std::ptrdiff_t cell = length - length % fold; cell != length; ++cell) offer(cell);
      cells[map] = peak;
    }
  });
}

// Finds the row-major cell of the peak of some of the `count` maps from `first` on, and returns of
// how many. Rows that do not join need half of `cells` for their own peaks.
std::ptrdiff_t find_peaks(Isa isa, const Scores& maps, const Byte* first, std::ptrdiff_t count,
                          std::ptrdiff_t (&cells)[tuning::kHeadArgmaxTile]) {
  const auto [rows, columns, channels] = maps.axis;
  const bool is_one_line =
      rows.size == 1 || rows.step - columns.step == columns.step * (columns.size - 1);
  const std::ptrdiff_t length = is_one_line ? rows.size * columns.size : columns.size;
  count = lesser(count, tuning::kHeadArgmaxTile / (is_one_line ? 1 : 2));
  ExtremeLines lines{first, count, channels.step, length, columns.step, cells, maps.argmax(isa)};
  const std::ptrdiff_t fold = is_one_line ? cells_to_fold(lines) : 1;
  lines.count *= fold;
  lines.step *= fold;
  lines.length /= fold;
  find_extremes(lines);
  if (fold > 1) unfold_peaks(maps, first, count, fold, cells);
  std::ptrdiff_t* const in_row = cells + count;
  lines.positions = in_row;
  for (std::ptrdiff_t y = 1; !is_one_line && y < rows.size; ++y) {
    lines.data += rows.step;
    find_extremes(lines);
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      const Byte* const map = first + i * channels.step;
      const std::ptrdiff_t cell = y * columns.size + in_row[i];
      if (maps.key(cell_at(maps, map, cell)) > maps.key(cell_at(maps, map, cells[i]))) {
        cells[i] = cell;
      }
    }
  }
  return count;
}

void write_keypoints(Isa isa, const Scores& maps, const Tensor& points, const Tensor* scores) {
  const auto [rows, columns, channels] = maps.axis;
  std::ptrdiff_t cells[tuning::kHeadArgmaxTile];
  for (std::ptrdiff_t channel = 0, i = 0, found = 0; channel < channels.size; ++channel) {
    const Byte* const map = maps.first + channel * channels.step;
    if (i == found) {
      found = find_peaks(isa, maps, map, channels.size - channel, cells);
      i = 0;
    }
    const std::ptrdiff_t cell = cells[i++];
    write_row(points, channel, cell % columns.size, cell / columns.size);
    if (scores != nullptr) write_float(*scores, channel, maps.score(cell_at(maps, map, cell)));
  }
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

// SPDX-License-Identifier: Apache-2.0
#include <pluck/geometry.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "tests/kernels/heads/head_scores.h"
#include "tests/kernels/heads/random_scores.h"

namespace pluck::test {
namespace {

// The geometry has tests of its own, so the library's map to the frame serves here.
ImageGeometry read_geometry(Evaluation& e) {
  const auto field = [&](const char* name) {
    const Int value = e.integer(name, 0);
    require(value >= INT_MIN && value <= INT_MAX, kInvalidArgument);
    return static_cast<int>(value);
  };
  const std::string fit = e.word("fit", {"letterbox", "corner", "stretch", "center_crop"});
  const auto geometry =
      ImageGeometry()
          .set_frame_size(field("frame_width"), field("frame_height"))
          .set_model_size(field("model_width"), field("model_height"))
          .set_crop(field("crop_x"), field("crop_y"), field("crop_width"), field("crop_height"))
          .set_quarter_turns(field("quarter_turns"))
          .set_mirror(e.flag("mirror"))
          .set_fit(fit == "letterbox" ? ImageFit::letterbox
                   : fit == "corner"  ? ImageFit::corner
                   : fit == "stretch" ? ImageFit::stretch
                                      : ImageFit::center_crop);
  require(!std::isnan(point_to_frame(geometry, {}).x), kInvalidArgument);
  return geometry;
}

struct Keypoints {
  Keypoints(Evaluation& e, Int input, bool logits)
      : maps(e, input, 3, logits),
        rows(maps.sizes[0]),
        columns(maps.sizes[1]),
        count(maps.sizes[2]) {
    require(rows > 0 && columns > 0, kInvalidArgument);
    require(rows <= 65535 && columns <= 65535, kShapeMismatch);
    geometry = read_geometry(e);
    if (geometry.model_width == 0) return;
    stride = {static_cast<float>(geometry.model_width) / static_cast<float>(columns),
              static_cast<float>(geometry.model_height) / static_cast<float>(rows)};
  }

  HeadScores beside(Evaluation& e, Int input, const char* prefix, Int channels) const {
    const HeadScores other(e, input, 3, false, prefix);
    require(other.sizes == Ints{rows, columns, channels}, kShapeMismatch);
    return other;
  }

  ImagePoint corner_of(Int cell) const {
    const Int row = cell / columns;
    return {static_cast<float>(cell % columns), static_cast<float>(row)};
  }

  // `locate(k, point)` gives a keypoint's cell, and its point in the model's pixels.
  template <class Locate>
  void write(Evaluation& e, Locate locate) const {
    e.output_type(0);
    Array& points = e.values(0, Type::f32, {count, 2});
    Array& scores = e.values(1, Type::f32, {count});
    for (Int k = 0; k < count; ++k) {
      ImagePoint point;
      set_single(scores, k, maps.score(locate(k, point) * count + k));
      point = point_to_frame(geometry, point);
      set_single(points, 2 * k, point.x);
      set_single(points, 2 * k + 1, point.y);
    }
  }

  HeadScores maps;
  Int rows, columns, count;
  ImageGeometry geometry;
  ImagePoint stride = {1, 1};
};

// Returns the sizes of the maps.
Ints choose_maps(Generator& g) {
  Ints sizes = g.shape(3, 3);
  if (sizes.size() < 3) sizes.insert(sizes.begin(), 2);
  if (g.random.one_in(4)) return sizes;
  g.call.set("frame_width", g.random.between(20, 640));
  g.call.set("frame_height", g.random.between(20, 480));
  g.call.set("model_width", g.random.between(1, 300));
  g.call.set("model_height", g.random.between(1, 300));
  g.word("fit", {"letterbox", "corner", "stretch", "center_crop"});
  maybe_count(g, "crop_x", {3, 10});
  maybe_count(g, "crop_height", {7, 20});
  maybe_count(g, "quarter_turns", {1, 2, 3});
  g.flags({"mirror"});
  return sizes;
}

// Accepts any number, even the NaN that `Evaluation::real` rejects.
void ignore_number(Evaluation& e, const char* name) {
  const std::string* text = e.call().find(name);
  double value = 0;
  if (text != nullptr && parse_real(*text, value)) e.word(name, {text->c_str()});
}

void evaluate_pose(Evaluation& e) {
  Keypoints pose(e, 0, e.flag("logits"));
  const std::string layout = e.word("offset_layout", {"xy", "yx", "y_then_x"});
  const bool in_pixels = e.flag("offsets_in_pixels");
  const Int stride = e.integer("stride", 0);
  require(stride >= 0 && stride <= 65535, kInvalidArgument);
  if (stride != 0) pose.stride = {static_cast<float>(stride), static_cast<float>(stride)};
  std::vector<HeadScores> offsets;
  Int pairs = pose.count;
  if (e.input_count() > 1) {
    if (head_sizes(e.input(1), 3)[2] == 2) pairs = 1;
    offsets.push_back(pose.beside(e, 1, "offsets_", 2 * pairs));
  } else {
    ignore_number(e, "offsets_scale");
    e.integer("offsets_zero_point", 0);
  }
  const Array& raw = pose.maps.array;
  pose.write(e, [&](Int k, ImagePoint& point) {
    const auto order = [&](Int a, Int b) {
      return compare(raw.type, raw.get(a * pose.count + k), raw.get(b * pose.count + k));
    };
    Int cell = 0;
    for (Int other = 1; other < pose.rows * pose.columns; ++other) {
      if (order(other, cell) > 0) cell = other;
    }
    const auto quarter = [&](Int position, Int size, Int step) {
      const int sign = position > 0 && position < size - 1 ? order(cell + step, cell - step) : 0;
      return static_cast<float>(std::clamp(sign, -1, 1)) / 4;
    };
    ImagePoint offset = {quarter(cell % pose.columns, pose.columns, 1),
                         quarter(cell / pose.columns, pose.rows, pose.columns)};
    ImagePoint unit = pose.stride;
    for (const HeadScores& given : offsets) {
      const Int pair = k % pairs;
      const auto channel = [&](Int number) { return given.value(cell * 2 * pairs + number); };
      offset = layout == "xy"   ? ImagePoint{channel(2 * pair), channel(2 * pair + 1)}
               : layout == "yx" ? ImagePoint{channel(2 * pair + 1), channel(2 * pair)}
                                : ImagePoint{channel(pairs + pair), channel(pair)};
      if (in_pixels) unit = {1, 1};
    }
    point = {pose.corner_of(cell).x * pose.stride.x + offset.x * unit.x,
             pose.corner_of(cell).y * pose.stride.y + offset.y * unit.y};
    return cell;
  });
}

void generate_pose(Generator& g) {
  const Ints sizes = choose_maps(g);
  add_scores(g, sizes);
  if (!g.random.one_in(3)) {
    add_scores(g, with(sizes, 2, g.random.one_in(4) ? 2 : 2 * sizes[2]), "offsets_");
  }
  g.flags({"logits", "offsets_in_pixels"});
  g.word("offset_layout", {"xy", "yx", "y_then_x"});
  maybe_count(g, "stride", {0, 4, 32});
  g.output(Type::f32);
  g.output(Type::f32, !g.random.one_in(4));
}

PLUCK_MODEL(pose)
    .may_be_serial()
    .rounds_floats()
    .valid_call("maps=i8[3,2,2] offsets=i8[3,2,4] points=f32 scores=f32")
    .invalid_argument({"maps=i8[0,2,2]", "maps=i8[3,0,2]", "scale=0", "offsets_scale=0",
                       "offsets_zero_point=128", "stride=-1", "stride=65536", "model_width=-1"})
    .shape_mismatch({"maps=i8[3,2]", "maps=i8[65536,1,0]", "maps=i8[1,65536,0]",
                     "offsets=i8[2,2,4]", "offsets=i8[3,1,4]", "offsets=i8[3,2,3]"})
    .invalid_dtype({"offsets=i32[3,2,4]", "points=i32", "scores=i8"})
    .accepts({"offsets=f32[1,3,2,2]", "stride=65535"});

void evaluate_movenet(Evaluation& e) {
  const Keypoints pose(e, 1, false);
  const HeadScores center = pose.beside(e, 0, "center_", 1);
  const HeadScores regressions = pose.beside(e, 2, "regressions_", 2 * pose.count);
  const HeadScores offsets = pose.beside(e, 3, "offsets_", 2 * pose.count);
  const Int area = pose.rows * pose.columns;
  const auto nearest = [&](const HeadScores& maps, Int channel, ImagePoint guess) {
    float best = 1e-30F;
    Int found = 0;
    for (Int cell = 0; cell < area; ++cell) {
      const float dx = pose.corner_of(cell).x - guess.x, dy = pose.corner_of(cell).y - guess.y;
      const float weight =
          maps.value(cell * maps.sizes[2] + channel) / (1.8F + std::sqrt(dx * dx + dy * dy));
      if (weight > best) best = weight, found = cell;
    }
    return found;
  };
  const auto moved = [&](Int cell, const HeadScores& pairs, Int k) {
    const Int pair = 2 * (cell * pose.count + k);
    return ImagePoint{pose.corner_of(cell).x + pairs.value(pair + 1),
                      pose.corner_of(cell).y + pairs.value(pair)};
  };
  const Int person =
      nearest(center, 0, pose.corner_of(pose.rows / 2 * pose.columns + pose.columns / 2));
  Ints found;
  pose.write(e, [&](Int k, ImagePoint& point) {
    found.push_back(nearest(pose.maps, k, moved(person, regressions, k)));
    point = moved(found.back(), offsets, k);
    point = {point.x * pose.stride.x, point.y * pose.stride.y};
    return found.back();
  });
  Array& cells = e.indices(2, {pose.count}, area - 1);
  for (Int k = 0; k < pose.count; ++k) cells.set_integer(k, found[to_size(k)]);
  e.indices(3, {}, area - 1).set_integer(0, person);
}

void generate_movenet(Generator& g) {
  const Ints sizes = choose_maps(g);
  add_scores(g, with(sizes, 2, 1), "center_");
  add_scores(g, sizes);
  add_scores(g, with(sizes, 2, 2 * sizes[2]), "regressions_");
  add_scores(g, with(sizes, 2, 2 * sizes[2]), "offsets_");
  g.output(Type::f32);
  g.output(Type::f32, !g.random.one_in(4));
  g.index_output(sizes[0] * sizes[1] - 1, !g.random.one_in(4));
  g.index_output(sizes[0] * sizes[1] - 1, !g.random.one_in(4));
}

PLUCK_MODEL(movenet)
    .may_be_serial()
    .rounds_floats()
    .valid_call(
        "center=i8[43,3,1] maps=i8[43,3,2] regressions=i8[43,3,4] offsets=i8[43,3,4] points=f32 "
        "scores=f32 cells=u8 center_cell=u8")
    .invalid_argument({"maps=i8[0,3,2]", "scale=0", "center_scale=0", "regressions_zero_point=128",
                       "offsets_scale=0", "model_width=-1"})
    .shape_mismatch({"center=i8[43,3]", "center=i8[43,3,2]", "regressions=i8[43,3,2]",
                     "offsets=i8[42,3,4]"})
    .invalid_dtype({"center=bool[43,3,1]", "points=i32", "scores=i8", "cells=i8",
                    "center_cell=i8"});

}  // namespace
}  // namespace pluck::test

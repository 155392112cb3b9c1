// SPDX-License-Identifier: Apache-2.0
// Where each part of each anchor's prediction lies among a model's tensors.
#pragma once

#include <pluck/heads/detect_objects.h>

#include "kernels/heads/detection/distribution.h"
#include "kernels/heads/scores.h"
#include "runtime/scratch_layout.h"

namespace pluck::detail {

enum class Part : std::uint8_t { box, objectness, scores, keypoints, coefficients, stored_anchor };
inline constexpr int kParts = 6;

// One part on one level. `axis[0]` steps through the anchors of a cell, and `axis[1]` through the
// part's channels.
struct Field : Scores {
  std::ptrdiff_t row_step;
  std::ptrdiff_t column_step;
};

// A level without a grid is one cell with all its anchors.
struct Level {
  const Field& operator[](Part part) const { return fields[static_cast<int>(part)]; }

  struct Grid {
    std::int32_t rows;
    std::int32_t columns;
    std::int32_t slots;  // The anchors of a cell.
    std::int32_t stride;
    // The anchors, and the slots, of the levels before this one.
    std::int32_t first_anchor;
    std::int32_t first_slot;
  } grid;
  // Under a coding with bins.
  BinWeights* bin_weights;
  // Only those with channels are set.
  Field fields[kParts];
};

class ModelLayout;

struct Anchor {
  const Byte* first(Part part) const {
    const Field& field = level[part];
    return field.at(slot, 0) + row * field.row_step + column * field.column_step;
  }
  // A channel of a part, dequantized; and likewise through the sigmoid if the model has logits.
  float value(Part part, std::ptrdiff_t channel) const;
  float score(Part part, std::ptrdiff_t channel) const;

  const ModelLayout& layout;
  const Level& level;
  std::int32_t row;
  std::int32_t column;
  std::int32_t slot;
};

class ModelLayout {
 public:
  ModelLayout(const ModelOutputs& list, const DetectorModel& given_model,
              const ImageGeometry& given_geometry);

  // Checks the geometry, the model and the tensors.
  bool plan(Call& call, bool is_query);

  // The rest is for after `plan`. The table of levels lives in scratch, as it is too large for a
  // small stack.
  void add_scratch(ScratchLayout& scratch) const;
  // Fails unless `claimed` is apart from every tensor. A `Call` remembers too few inputs for that.
  bool check_apart(Call& call, const Footprint& claimed, Name name) const;
  bool check_apart(Call& call, const Tensor& out, const Shape& shape, Name name) const;
  bool check_apart(Call& call, const ScratchArena& granted) const;
  // Fills the table, at the next free bytes of `granted`.
  void locate(Call& call, ScratchArena& granted);

  std::int32_t anchors() const { return anchors_; }
  std::int32_t channels(Part part) const { return channels_[static_cast<int>(part)]; }
  Span<const Level> levels() const { return {levels_, static_cast<std::size_t>(level_count_)}; }
  Anchor anchor(std::ptrdiff_t number) const;

  const DetectorModel& model;
  const ImageGeometry& geometry;
  const pluck_detail_box_decoder& decoder;

 private:
  // What a `Level` takes on a 64-bit target.
  static constexpr std::size_t kLevelBytes = 576;
  static_assert(sizeof(Level) <= kLevelBytes);

  // The tensor that some adjacent parts have on a level.
  struct Source;

  bool check_list(Call& call) const;
  bool check_model(Call& call);
  bool count_tensors(Call& call);
  bool read_levels(Call& call);
  bool read_level(Call& call, std::int32_t level, Level::Grid& grid) const;
  bool read_source(Call& call, const Source& source, Level::Grid& grid, Field& field) const;
  bool read_element_type(Call& call, const Source& source, Field& field) const;
  bool read_matrix(Call& call, const Source& source, Level::Grid& grid, Field& field) const;
  bool read_grid(Call& call, const Source& source, const Level::Grid& grid, Field& field) const;

  const ModelOutputs& list_;
  // Null until `locate`.
  Level* levels_ = nullptr;
  std::int32_t level_count_ = 0;
  std::int32_t anchors_ = 0;
  std::int32_t channels_[kParts];
  std::uint8_t tensors_[kParts];
  bool is_query_ = false;
};

}  // namespace pluck::detail

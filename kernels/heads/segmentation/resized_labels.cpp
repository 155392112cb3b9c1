// SPDX-License-Identifier: Apache-2.0
// Between four cells, each class's score is linear along both axes. So a class that wins at two
// points of a row or column wins between them, and most pixels need no arithmetic at all.
#include "kernels/heads/segmentation/resized_labels.h"

#include <utility>

#include "kernels/common/element_bits.h"
#include "kernels/reduction/load_f32.h"

namespace pluck::detail {
namespace {

constexpr int kFractionBits = 10;
constexpr std::int32_t kWhole = 1 << kFractionBits;

// Steps through the positions of `size` pixels among `length` cells, rounded to 1/kWhole of a cell.
// It carries the remainder, so it needs no division, nor more than 32 bits.
class Positions {
 public:
  Positions(std::ptrdiff_t length, std::ptrdiff_t size, bool align_corners)
      : last_(static_cast<std::int32_t>(length - 1) * kWhole) {
    const auto pixels =
        static_cast<std::int32_t>(align_corners ? greater<std::ptrdiff_t>(size - 1, 1) : size);
    const std::int32_t span = align_corners ? last_ : last_ + kWhole;
    const std::int32_t start = align_corners ? pixels : span + pixels;
    divisor_ = 2 * pixels;
    step_ = 2 * span / divisor_;
    step_remainder_ = 2 * span % divisor_;
    position_ = start / divisor_ - (align_corners ? 0 : kWhole / 2);
    remainder_ = start % divisor_;
  }

  std::int32_t next() {
    const std::int32_t position = lesser(greater<std::int32_t>(position_, 0), last_);
    position_ += step_;
    remainder_ += step_remainder_;
    if (remainder_ >= divisor_) remainder_ -= divisor_, ++position_;
    return position;
  }

 private:
  std::int32_t last_, divisor_, step_, step_remainder_, position_, remainder_;
};

// The neighbouring pixels of a row that lie from `column` up to the next.
struct ColumnSpan {
  std::uint16_t column;
  std::uint16_t pixels;
};

// A class that may win somewhere in a span, with its scores at both ends.
template <class Sum>
struct Contender {
  Sum left;
  Sum right;
  std::int32_t label;
};

// Exact in integers: 8 bits and twice `kFractionBits`.
template <class Sum>
class Blend {
 public:
  explicit Blend(std::int32_t fraction) {
    if constexpr (std::is_same_v<Sum, float>) {
      second_ = to_float(fraction) * (1.0F / kWhole);
      first_ = 1 - second_;
    } else {
      second_ = fraction;
      first_ = kWhole - fraction;
    }
  }

  Sum operator()(Sum first, Sum second) const {
    if constexpr (std::is_same_v<Sum, float>) {
      return rounded(first * first_) + rounded(second * second_);
    } else {
      return first * first_ + second * second_;
    }
  }

 private:
  Sum first_, second_;
};

class Upsampler {
 public:
  Upsampler(const Scores& scores, bool align_corners, ScratchArena& granted, const Tensor& labels)
      : scores_(scores),
        label_step_(step_of(labels, 1)),
        label_width_(width_of(labels)),
        winners_(take<std::int64_t>(granted, 2 * scores.axis[1].size)),
        sums_(take<std::int32_t>(granted, 5 * scores.axis[2].size)),
        spans_(take<ColumnSpan>(granted, scores.axis[1].size)),
        spans_end_(spans_),
        fractions_(take<std::uint16_t>(granted, axis_size(labels, 1))) {
    Positions positions(scores.axis[1].size, axis_size(labels, 1), align_corners);
    for (std::ptrdiff_t x = 0; x != axis_size(labels, 1); ++x) {
      const std::int32_t position = positions.next();
      const auto column = static_cast<std::uint16_t>(position >> kFractionBits);
      if (x == 0 || spans_end_[-1].column != column) *spans_end_++ = {column, 0};
      ++spans_end_[-1].pixels;
      fractions_[x] = static_cast<std::uint16_t>(position & (kWhole - 1));
    }
  }

  // Makes ready the two rows of cells around `position`.
  void go_to(Isa isa, std::int32_t position) {
    const std::ptrdiff_t row = position >> kFractionBits;
    fraction_ = position & (kWhole - 1);
    for (const std::ptrdiff_t needed : {row, lesser(row + 1, scores_.axis[0].size - 1)}) {
      if (needed <= last_searched_) continue;
      find_extremes({scores_.at(needed, 0), scores_.axis[1].size, scores_.axis[1].step,
                     scores_.axis[2].size, scores_.axis[2].step, winners_of(needed),
                     scores_.argmax(isa)});
      last_searched_ = needed;
    }
    top_ = row;
    bottom_ = fraction_ == 0 ? row : row + 1;
  }

  template <class Sum, class Read>
  PLUCK_NOINLINE void write_row(Byte* out, Read read) const {
    const std::ptrdiff_t classes = scores_.axis[2].size, last_column = scores_.axis[1].size - 1;
    const std::ptrdiff_t* const above = winners_of(top_);
    const std::ptrdiff_t* const below = winners_of(bottom_);
    Sum* left = reinterpret_cast<Sum*>(sums_);
    Sum* right = left + classes;
    auto* const contenders = reinterpret_cast<Contender<Sum>*>(right + classes);
    const std::uint16_t* fractions = fractions_;
    std::ptrdiff_t x = 0, in_right = -1;
    std::int32_t right_winner = 0;
    for (const ColumnSpan* span = spans_; span != spans_end_; ++span) {
      const std::ptrdiff_t column = span->column, next = lesser(column + 1, last_column);
      const std::ptrdiff_t end = x + span->pixels;
      std::ptrdiff_t label = above[column];
      if (label != below[column] || label != above[next] || label != below[next]) {
        std::swap(left, right);
        const std::int32_t left_winner =
            in_right == column ? right_winner : blend_column(column, read, left);
        label = right_winner = blend_column(in_right = next, read, right);
        if (left_winner != right_winner) {
          const Contender<Sum>* const last =
              list_contenders(left, right, left_winner, right_winner, contenders);
          for (std::int32_t best = 0;
               x != end && (best = best_of(contenders, last, fractions[x])) != right_winner; ++x) {
            store_index(out + x * label_step_, label_width_, best);
          }
        }
      }
      fill(out, x, end, label);
      x = end;
    }
  }

 private:
  // Two rows take turns.
  std::ptrdiff_t* winners_of(std::ptrdiff_t row) const {
    return reinterpret_cast<std::ptrdiff_t*>(winners_ + (row & 1) * scores_.axis[1].size);
  }

  // Writes the scores between the two cells of `column`, and returns the best class.
  template <class Sum, class Read>
  PLUCK_FAST_INLINE std::int32_t blend_column(std::ptrdiff_t column, Read read, Sum* sums) const {
    const auto [classes, step] = scores_.axis[2];
    const Byte* top = scores_.at(top_, column);
    const Byte* bottom = scores_.at(bottom_, column);
    const Blend<Sum> blend(fraction_);
    Sum best = *sums = blend(read(top), read(bottom));
    const Sum* winner = sums;
    for (Sum *sum = sums + 1, *const end = sums + classes; sum != end; ++sum) {
      const Sum value = *sum = blend(read(top += step), read(bottom += step));
      if (value > best) best = value, winner = sum;
    }
    return static_cast<std::int32_t>(winner - sums);
  }

  // Leaves out the classes that one of the winners beats all along. Returns the list's end.
  template <class Sum>
  PLUCK_FAST_INLINE Contender<Sum>* list_contenders(const Sum* left, const Sum* right,
                                                    std::int32_t left_winner,
                                                    std::int32_t right_winner,
                                                    Contender<Sum>* list) const {
    const Sum least_left = left[right_winner], least_right = right[left_winner];
    const auto classes = static_cast<std::int32_t>(scores_.axis[2].size);
    for (std::int32_t label = 0; label != classes; ++label) {
      // A NaN can spoil the choice of the winners, and the list must not be empty.
      if (left[label] < least_left || right[label] < least_right) {
        if (!std::is_same_v<Sum, float> || label != left_winner) continue;
      }
      *list++ = {left[label], right[label], label};
    }
    return list;
  }

  template <class Sum>
  PLUCK_FAST_INLINE static std::int32_t best_of(const Contender<Sum>* contender,
                                                const Contender<Sum>* end, std::int32_t fraction) {
    const Blend<Sum> blend(fraction);
    Sum best = blend(contender->left, contender->right);
    std::int32_t winner = contender->label;
    while (++contender != end) {
      const Sum value = blend(contender->left, contender->right);
      if (value > best) best = value, winner = contender->label;
    }
    return winner;
  }

  PLUCK_FAST_INLINE void fill(Byte* row, std::ptrdiff_t x, std::ptrdiff_t end,
                              std::ptrdiff_t label) const {
    const std::ptrdiff_t step = label_step_;
    if (label_width_ == 1) {
      for (; x != end; ++x) row[x * step] = static_cast<Byte>(label);
    } else {
      for (; x != end; ++x) store_index(row + x * step, label_width_, label);
    }
  }

  const Scores& scores_;
  std::ptrdiff_t label_step_;
  std::ptrdiff_t label_width_;
  // The best class of each cell in two rows, with the same room on every target.
  std::int64_t* winners_;
  // Two columns of scores, and the contenders.
  std::int32_t* sums_;
  ColumnSpan* spans_;
  ColumnSpan* spans_end_;
  std::uint16_t* fractions_;
  std::ptrdiff_t last_searched_ = -1;
  std::ptrdiff_t top_ = 0;
  std::ptrdiff_t bottom_ = 0;
  std::int32_t fraction_ = 0;
};

}  // namespace

ScratchLayout resized_labels_layout(const Scores& scores, std::ptrdiff_t width) {
  const std::ptrdiff_t columns = scores.axis[1].size;
  return ScratchLayout()
      .add(columns, 2 * sizeof(std::int64_t))
      .add(scores.axis[2].size, 2 * sizeof(float) + sizeof(Contender<float>))
      .add(columns, sizeof(ColumnSpan))
      .add(width, sizeof(std::uint16_t));
}

void write_resized_labels(Isa isa, const Scores& scores, bool align_corners, ScratchArena& granted,
                          const Tensor& labels) {
  Upsampler upsampler(scores, align_corners, granted, labels);
  Positions positions(scores.axis[0].size, axis_size(labels, 0), align_corners);
  const Dtype dtype = scores.dtype;
  for (std::ptrdiff_t y = 0; y != axis_size(labels, 0); ++y) {
    upsampler.go_to(isa, positions.next());
    Byte* const out = bytes_of(labels) + y * step_of(labels, 0);
    if (is_built_among<PLUCK_BUILD_I8>(dtype)) {
      upsampler.write_row<std::int32_t>(out, [](const Byte* at) { return load<std::int8_t>(at); });
    } else if (is_built_among<PLUCK_BUILD_U8>(dtype)) {
      upsampler.write_row<std::int32_t>(out, [](const Byte* at) { return *at; });
    } else if (is_built_among<PLUCK_BUILD_F32>(dtype)) {
      upsampler.write_row<float>(out, [](const Byte* at) { return load<float>(at); });
    } else if (is_built_among<PLUCK_BUILD_I16 | kHalfDtypes>(dtype)) {
      upsampler.write_row<float>(out, [dtype](const Byte* at) { return load_as_f32(at, dtype); });
    }
  }
}

}  // namespace pluck::detail

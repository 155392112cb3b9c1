#include "kernels/heads/candidates.h"

#include "kernels/common/keys/threshold_keys.h"
#include "kernels/reduction/loops/byte_maxima.h"
#include "kernels/sorting/loops/key_search.h"

namespace pluck::detail {
namespace {

class CandidateSearch {
 public:
  CandidateSearch(Isa isa, const ClassScores& scores, float threshold, bool multi_label,
                  BestK& best)
      : passing_(scores.table.passing(threshold)),
        scores_(scores),
        best_(best),
        threshold_(threshold),
        isa_(isa),
        multi_label_(multi_label) {}

  std::ptrdiff_t run() {
    const std::ptrdiff_t boxes = table().axis[0].size;
    if (scores_.has_objectness) {
      screen_by_objectness();
      return found_;
    }
    std::ptrdiff_t tile[kArgmaxTile];
    for (std::ptrdiff_t box = 0; box != boxes;) {
      const std::ptrdiff_t screened =
          screen_by_maxima(box, boxes - box, reinterpret_cast<Byte*>(tile));
      box +=
          screened != 0 ? screened : screen_by_argmax(box, lesser(boxes - box, kArgmaxTile), tile);
    }
    return found_;
  }

 private:
  static constexpr std::ptrdiff_t kUnknown = -1;
  static_assert(kMaximaTile <= kArgmaxTile * sizeof(std::ptrdiff_t));

  const Scores& table() const { return scores_.table; }

  // Both deal with some of the `count` boxes from `first` on, and return how many.
  PLUCK_ALWAYS_INLINE std::ptrdiff_t screen_by_maxima(std::ptrdiff_t first, std::ptrdiff_t count,
                                                      Byte* maxima) {
    const Dtype dtype = table().dtype;
    if (dtype_size(dtype) != 1) return 0;
    count = byte_maxima(lines(first, lesser(count, kMaximaTile), nullptr), maxima);
    const KeyRun best{maxima, 1, count, dtype, Order::greatest_first};
    for (std::ptrdiff_t i = 0; (i = find_in_range(isa_, best, i, passing_)) != count; ++i) {
      if (multi_label_) {
        consider(first + i, kUnknown);
      } else {
        offer(first + i, label_with(maxima[i], first + i));
      }
    }
    return count;
  }

  PLUCK_ALWAYS_INLINE std::ptrdiff_t screen_by_argmax(std::ptrdiff_t first, std::ptrdiff_t count,
                                                      std::ptrdiff_t* labels) {
    find_extremes(lines(first, count, labels));
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      if (table().key(scores_.at(first + i, labels[i])) >= passing_.least) {
        consider(first + i, labels[i]);
      }
    }
    return count;
  }

  ExtremeLines lines(std::ptrdiff_t first, std::ptrdiff_t count, std::ptrdiff_t* labels) const {
    const ScoreAxis* const axis = table().axis;
    return {scores_.row(first), count,  axis[0].step,        axis[1].size,
            axis[1].step,       labels, table().argmax(isa_)};
  }

  PLUCK_ALWAYS_INLINE void screen_by_objectness() {
    const KeyRun objectness = table().run(scores_.at(0, -1), 0);
    for (std::ptrdiff_t box = 0;
         (box = find_in_range(isa_, objectness, box, passing_)) != objectness.count; ++box) {
      std::ptrdiff_t label = kUnknown;
      if (!multi_label_) find_extremes(lines(box, 1, &label));
      consider(box, label);
    }
  }

  // The first class of `box` whose score is the byte `wanted`. The bound holds should a device
  // rewrite the scores meanwhile.
  PLUCK_NOINLINE std::ptrdiff_t label_with(Byte wanted, std::ptrdiff_t box) const {
    const std::ptrdiff_t last = table().axis[1].size - 1;
    const std::ptrdiff_t step = table().axis[1].step;
    std::ptrdiff_t label = 0;
    if (!kPreferSize && step == 1) {
      find_extremes(lines(box, 1, &label));
      return label;
    }
    const Byte* at = scores_.row(box);
    for (; !kPreferSize && last - label >= 4; label += 4, at += 4 * step) {
      keep_in_register(at);
      if (at[0] == wanted || at[step] == wanted || at[2 * step] == wanted ||
          at[3 * step] == wanted) {
        break;
      }
    }
    for (; label != last && *at != wanted; at += step) ++label;
    return label;
  }

  // `label` is the box's argmax, unless every class counts.
  PLUCK_NOINLINE void consider(std::ptrdiff_t box, std::ptrdiff_t label) {
    const KeyRun row = table().run(scores_.row(box), 1);
    if (multi_label_) {
      const KeyRange range = may_gain(box) ? keys_of_numbers(row.dtype) : passing_;
      for (label = 0; (label = find_in_range(isa_, row, label, range)) != row.count; ++label) {
        offer(box, label);
      }
      return;
    }
    if (PLUCK_UNLIKELY(row.dtype == Dtype::f32 && is_nan(load<float>(row.at(label))))) {
      KeyRange better = keys_of_numbers(row.dtype);
      for (std::ptrdiff_t i = 0; (i = find_in_range(isa_, row, i, better)) != row.count;
           label = i++) {
        better.least = row.key(i) + 1;
      }
    }
    offer(box, label);
  }

  // Whether the box's objectness could lift a class that does not pass by itself.
  bool may_gain(std::ptrdiff_t box) const {
    return scores_.has_objectness &&
           (bits_of(threshold_) < 0 || !is_fraction(scores_.objectness(box)));
  }

  PLUCK_NOINLINE void offer(std::ptrdiff_t box, std::ptrdiff_t label) {
    std::uint32_t key = table().key(scores_.at(box, label));
    if (scores_.has_objectness) {
      const float score = scores_.score(box, label);
      if (is_nan(score) || score <= threshold_) return;
      key = FloatKeys<std::uint32_t>(Dtype::f32,
                                     Order::greatest_first)(bit_cast<std::uint32_t>(score));
    } else if (!passing_.holds(key)) {
      return;
    }
    best_.offer(key, static_cast<std::uint32_t>(box * table().axis[1].size + label));
    ++found_;
  }

  KeyRange passing_;
  const ClassScores& scores_;
  BestK& best_;
  std::ptrdiff_t found_ = 0;
  float threshold_;
  Isa isa_;
  bool multi_label_;
};

}  // namespace

float ClassScores::score(std::ptrdiff_t box, std::ptrdiff_t label) const {
  const float own = table.score(at(box, label));
  return has_objectness ? own * objectness(box) : own;
}

std::ptrdiff_t find_candidates(Isa isa, const ClassScores& scores, float threshold,
                               bool multi_label, BestK& best) {
  return CandidateSearch(isa, scores, threshold, multi_label, best).run();
}

}  // namespace pluck::detail

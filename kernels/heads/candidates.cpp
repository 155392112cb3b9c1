#include "kernels/heads/candidates.h"

#include "kernels/engines/threshold_keys.h"
#include "kernels/micro/column_maxima.h"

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
      consider_passing(table().run(scores_.at(0, -1), 0), 0);
      return found_;
    }
    std::ptrdiff_t tile[kLineTile];
    for (std::ptrdiff_t box = 0; box != boxes;) {
      const std::ptrdiff_t screened =
          screen_by_maxima(box, boxes - box, reinterpret_cast<Byte*>(tile));
      box += screened != 0 ? screened : screen_by_argmax(box, lesser(boxes - box, kLineTile), tile);
    }
    return found_;
  }

 private:
  static constexpr std::ptrdiff_t kUnknown = -1;
  static constexpr std::ptrdiff_t kTileBytes = kLineTile * sizeof(std::ptrdiff_t);

  const Scores& table() const { return scores_.table; }

  // Both deal with some of the `count` boxes from `first` on, and return how many.
  PLUCK_ALWAYS_INLINE std::ptrdiff_t screen_by_maxima(std::ptrdiff_t first, std::ptrdiff_t count,
                                                      Byte* maxima) {
    const Dtype dtype = table().dtype;
    if (table().axis[0].step != 1 || dtype_size(dtype) != 1) return 0;
    count = column_maxima(isa_,
                          {scores_.row(first), table().axis[1].size, table().axis[1].step,
                           lesser(count, kTileBytes), dtype == Dtype::i8},
                          maxima);
    consider_passing({maxima, 1, count, dtype, Order::greatest_first}, first);
    return count;
  }

  PLUCK_ALWAYS_INLINE std::ptrdiff_t screen_by_argmax(std::ptrdiff_t first, std::ptrdiff_t count,
                                                      std::ptrdiff_t* labels) {
    find_best_classes(first, count, labels);
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      if (table().key(scores_.at(first + i, labels[i])) >= passing_.least)
        consider(first + i, labels[i]);
    }
    return count;
  }

  void find_best_classes(std::ptrdiff_t first, std::ptrdiff_t count, std::ptrdiff_t* labels) const {
    const ScoreAxis* const axis = table().axis;
    find_extremes({scores_.row(first), count, axis[0].step, axis[1].size, axis[1].step, labels,
                   table().argmax(isa_)});
  }

  // `hints` has an element for each box from `first` on, which passes if the box may be a
  // candidate.
  PLUCK_ALWAYS_INLINE void consider_passing(const KeyRun& hints, std::ptrdiff_t first) {
    for (std::ptrdiff_t i = 0; (i = find_in_range(isa_, hints, i, passing_)) != hints.count; ++i) {
      std::ptrdiff_t label = kUnknown;
      if (!multi_label_) find_best_classes(first + i, 1, &label);
      consider(first + i, label);
    }
  }

  // `label` is the box's argmax, unless every class counts.
  PLUCK_NOINLINE void consider(std::ptrdiff_t box, std::ptrdiff_t label) {
    const KeyRun row = table().run(scores_.row(box), 1);
    if (multi_label_) {
      const KeyRange range = may_gain(box) ? keys_of_numbers(row.dtype) : passing_;
      for (label = 0; (label = find_in_range(isa_, row, label, range)) != row.count; ++label)
        offer(box, label);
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

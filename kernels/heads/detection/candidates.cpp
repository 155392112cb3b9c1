#include "kernels/heads/detection/candidates.h"

#include "kernels/common/keys/threshold_keys.h"
#include "kernels/heads/heads_tuning.h"
#include "kernels/reduction/loops/byte_maxima.h"
#include "kernels/sorting/loops/key_search.h"

namespace pluck::detail {
namespace {

// Few boxes pass, so each `screen_` function rules out most by one number a box.
struct CandidateSearch {
  void screen_by_objectness() {
    const KeyRun objectness = scores.run(scores.at(0, -1), 0);
    for (std::ptrdiff_t box = 0;
         (box = find_in_range(isa, objectness, box, passing)) != objectness.count; ++box) {
      std::ptrdiff_t label = 0;
      if (!multi_label) find_extremes(scores.rows(isa, box, 1, &label));
      offer_box(box, label);
    }
  }

  // These two deal with some of the boxes from `first` on, and return how many. This one is several
  // times faster, but takes none unless `byte_maxima` has a loop for them.
  std::ptrdiff_t screen_by_maxima(std::ptrdiff_t first) {
    if (dtype_size(scores.dtype) != 1) return 0;
    alignas(std::uint32_t) Byte maxima[kMaximaTile];
    const std::ptrdiff_t count = byte_maxima(
        scores.rows(isa, first, lesser(scores.boxes() - first, kMaximaTile), nullptr), maxima);
    const KeyRun run{maxima, 1, count, scores.dtype, Order::greatest_first};
    for (std::ptrdiff_t i = 0; (i = find_in_range(isa, run, i, passing)) != count; ++i) {
      offer_box(first + i, multi_label ? 0 : first_label_with(run.key(i), first + i));
    }
    return count;
  }

  std::ptrdiff_t screen_by_argmax(std::ptrdiff_t first) {
    std::ptrdiff_t labels[tuning::kHeadArgmaxTile];
    const std::ptrdiff_t count = lesser(scores.boxes() - first, tuning::kHeadArgmaxTile);
    find_extremes(scores.rows(isa, first, count, labels));
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      if (scores.key(scores.at(first + i, labels[i])) >= passing.least) {
        offer_box(first + i, labels[i]);
      }
    }
    return count;
  }

  // Not searching the last class keeps the result in range should a device rewrite the scores.
  std::ptrdiff_t first_label_with(AnyKey key, std::ptrdiff_t box) const {
    KeyRun row = scores.run(scores.at(box, 0), 1);
    --row.count;
    return find_in_range(isa, row, 0, {key, key});
  }

  // `label` is the box's argmax, unless every class counts.
  void offer_box(std::ptrdiff_t box, std::ptrdiff_t label) {
    const KeyRun row = scores.run(scores.at(box, 0), 1);
    if (multi_label) {
      const KeyRange range = may_gain(box) ? keys_of_numbers(row.dtype) : passing;
      for (label = 0; (label = find_in_range(isa, row, label, range)) != row.count; ++label) {
        offer(box, label);
      }
      return;
    }
    // A NaN wins an argmax, but must not hide the box's best number.
    if (is_floating(row.dtype) && is_nan(scores.value(row.at(label)))) {
      KeyRange better = keys_of_numbers(row.dtype);
      for (std::ptrdiff_t i = 0; (i = find_in_range(isa, row, i, better)) != row.count;
           label = i++) {
        better.least = row.key(i) + 1;
      }
    }
    offer(box, label);
  }

  // Whether the box's objectness could lift a class that does not pass by itself.
  bool may_gain(std::ptrdiff_t box) const {
    return scores.has_objectness &&
           (bits_of(threshold) < 0 || !is_fraction(scores.objectness(box)));
  }

  void offer(std::ptrdiff_t box, std::ptrdiff_t label) {
    std::uint32_t key = scores.key(scores.at(box, label));
    if (scores.has_objectness) {
      const float confidence = scores.confidence(box, label);
      if (is_nan(confidence) || confidence <= threshold) return;
      const FloatKeys<std::uint32_t> keys(Dtype::f32, Order::greatest_first);
      key = keys(bit_cast<std::uint32_t>(confidence));
    } else if (!passing.holds(key)) {
      return;
    }
    best.offer(key, static_cast<std::uint32_t>(box * scores.classes() + label));
    ++found;
  }

  KeyRange passing;
  const ClassScores& scores;
  BestK& best;
  float threshold;
  Isa isa;
  bool multi_label;
  std::ptrdiff_t found = 0;
};

}  // namespace

std::ptrdiff_t find_candidates(Isa isa, const ClassScores& scores, float threshold,
                               bool multi_label, BestK& best) {
  if (scores.boxes() == 0) return 0;
  CandidateSearch search{scores.passing(threshold), scores, best, threshold, isa, multi_label};
  if (scores.has_objectness) {
    search.screen_by_objectness();
    return search.found;
  }
  for (std::ptrdiff_t box = 0; box != scores.boxes();) {
    const std::ptrdiff_t screened = search.screen_by_maxima(box);
    box += screened != 0 ? screened : search.screen_by_argmax(box);
  }
  return search.found;
}

}  // namespace pluck::detail

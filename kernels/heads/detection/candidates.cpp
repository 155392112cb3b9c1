// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/detection/candidates.h"

#include "kernels/common/running_address.h"
#include "kernels/heads/each_hit.h"
#include "kernels/heads/ordinals.h"
#include "kernels/reduction/loops/maxima/byte_maxima.h"

namespace pluck::detail {
namespace {

constexpr std::ptrdiff_t kBlockTileBytes = sizeof(ScoreBlock::tile);

// Few boxes pass, so each `screen_` function rules out most by a scan along memory, and leaves the
// rest to `offer_boxes`.
template <class Table>
struct CandidateSearch {
  static constexpr bool kIsBlock = std::is_same_v<Table, ScoreBlock>;

  CandidateSearch(const Table& table, CandidateRule rule, BestK& ranking)
      : passing(table.passing(rule.threshold)),
        scores(table),
        best(ranking),
        threshold(rule.threshold),
        isa(rule.isa),
        multi_label(rule.multi_label),
        may_skip(!rule.counts_all && !table.has_objectness) {}

  void run() {
    const auto [boxes, classes] = std::pair(scores.axis[0], scores.axis[1]);
    const auto width = static_cast<std::ptrdiff_t>(dtype_size(scores.dtype));
    if (scores.has_objectness) return screen_by_objectness();
    if (classes.size == 1)
      return kIsBlock ? screen_block_rows(0, scores.run(scores.first, 0)) : screen_one_class();
    KeyRun row = scores.run(scores.first, 1);
    const bool is_dense = classes.step == width && boxes.step == width * classes.size;
    // Where a vector's maximum is cheap, long rows gain from it even if one scan could cover all.
    const bool repays_maxima =
        is_dense ? kIsBlock && kHasShortRowMaxima && classes.size >= tuning::kLeastScannedClasses
                 : classes.size >= tuning::kLeastMaximaClasses ||
                       (kHasShortRowMaxima && classes.step == 1);
    if (!kPreferSize && width == 1 && repays_maxima && screen_by_maxima()) return;
    if (is_dense) {
      row.count *= boxes.size;
      return screen_any_rows(0, row);
    }
    // A raw level has few classes among many other channels: a scan down each beats a loop for each
    // box.
    if (boxes.step == width || (kIsBlock && classes.size < tuning::kLeastScannedClasses))
      return screen_columns();
    if (classes.step != width || classes.size < tuning::kLeastScannedClasses) {
      return offer_boxes(0, boxes.size, 0);
    }
    for (std::ptrdiff_t box = 0; box != boxes.size; ++box) {
      row.first = scores.at(box, 0);
      screen_any_rows(box, row);
    }
  }

  template <class Visit>
  PLUCK_ALWAYS_INLINE void each_hit_of(const KeyRun& run, std::ptrdiff_t from,
                                       const KeyRange& range, Visit visit) {
    if constexpr (kIsBlock) {
      each_hit(isa, run, from, range, scores.hits, visit);
    } else {
      each_hit(isa, run, from, range, visit);
    }
  }

  const Scores& objectness_table() const {
    if constexpr (kIsBlock) {
      return scores.objectness;
    } else {
      return scores;
    }
  }
  const Byte* objectness_of(std::ptrdiff_t box) const {
    return objectness_table().at(box, kIsBlock ? 0 : -1);
  }

  PLUCK_NOINLINE void screen_by_objectness() {
    const Scores& table = objectness_table();
    const AnyKey least = passing.least;
    const KeyRange range = kIsBlock ? table.passing(threshold) : passing;
    each_hit_of(table.run(objectness_of(0), 0), 0, range, [&](KeyHit hit) {
      // An objectness outside [0, 1] could lift a class that does not pass by itself.
      objectness = table.score(objectness_of(hit.position));
      const bool may_gain = bits_of(threshold) < 0 || !is_fraction(objectness);
      passing.least = may_gain ? scores.numbers().least : least;
      offer_boxes(hit.position, hit.position + 1, 0);
      return hit.position + 1;
    });
  }

  PLUCK_NOINLINE void screen_one_class() {
    each_hit(isa, scores.run(scores.first, 0), 0, passing, [&](KeyHit hit) {
      rank(hit.position, hit.key);
      return hit.position + 1;
    });
  }

  PLUCK_ALWAYS_INLINE void screen_any_rows(std::ptrdiff_t first, const KeyRun& rows) {
    kIsBlock ? screen_block_rows(first, rows) : screen_rows(first, rows);
  }

  // `screen_rows` for a block, whose candidates must all go through `offer`.
  PLUCK_NOINLINE void screen_block_rows(std::ptrdiff_t first, const KeyRun& rows) {
    const std::ptrdiff_t classes = scores.classes();
    for (std::ptrdiff_t at = 0; (at = find_in_range(isa, rows, at, passing)) != rows.count;) {
      const std::ptrdiff_t box = at / classes;
      offer_boxes(first + box, first + box + 1, at % classes);
      at = (box + 1) * classes;
    }
  }

  // `rows` has all the classes of one box after another, from the box `first` on.
  PLUCK_NOINLINE void screen_rows(std::ptrdiff_t first, const KeyRun& rows) {
    const std::ptrdiff_t classes = scores.classes();
    // A hit is held until the next shows whether another class of its box passes.
    KeyHit held = {-1, 0};
    std::ptrdiff_t next = 0;
    std::ptrdiff_t streak = 0;
    each_hit(isa, rows, 0, passing, [&](KeyHit hit) {
      const std::ptrdiff_t box = hit.position / classes;
      const bool is_new = box >= next;
      if (is_new && held.position >= 0) rank(first * classes + held.position, held.key);
      streak = box <= next ? streak + 1 : 0;
      held = hit;
      next = box + 1;
      if (is_new && streak < tuning::kDetectStreak) return hit.position + 1;
      held.position = -1;
      next = lesser(box + streak, rows.count / classes);
      offer_boxes(first + box, first + next, 0);
      return next * classes;
    });
    if (held.position >= 0) rank(first * classes + held.position, held.key);
  }

  // For a tile of boxes, scans one class after another. A box is dealt with at its first hit.
  PLUCK_NOINLINE void screen_columns() {
    tie_margin = 0;
    for (std::ptrdiff_t first = 0, count = 0; first != scores.boxes(); first += count) {
      count =
          lesser(scores.boxes() - first, kIsBlock ? 8 * kBlockTileBytes : tuning::kDetectBoxTile);
      std::uint32_t on_stack[kIsBlock ? 1 : tuning::kDetectBoxTile / 32];
      std::uint32_t* done = on_stack;
      if constexpr (kIsBlock) done = scores.tile;
      for (std::uint32_t* word = done; word <= done + (count - 1) / 32; ++word) {
        *word = 0;
        // A call of `memset` would clear a byte at a time.
        keep_in_register(word);
      }
      KeyRun run = scores.run(nullptr, 0);
      const std::ptrdiff_t joined = scores.axis[1].step == run.step * count ? scores.classes() : 1;
      run.count = count * joined;
      // Once hits mostly repeat a box, it is cheaper to go through the boxes that are left.
      std::ptrdiff_t repeats_left = count;
      for (std::ptrdiff_t label = 0; label != scores.classes() && repeats_left != 0;
           label += joined) {
        run.first = scores.at(first, label);
        each_hit_of(run, 0, passing, [&](KeyHit hit) {
          const std::ptrdiff_t i = hit.position % count;
          if ((done[i >> 5] >> (i & 31) & 1U) != 0) {
            return --repeats_left != 0 ? hit.position + 1 : run.count;
          }
          done[i >> 5] |= 1U << (i & 31);
          const std::ptrdiff_t own = label + hit.position / count;
          if (own + 1 == scores.classes()) {
            offer(first + i, own, hit.key);
          } else {
            offer_boxes(first + i, first + i + 1, own);
          }
          return hit.position + 1;
        });
      }
      for (std::ptrdiff_t i = 0; repeats_left == 0 && i != count; ++i) {
        if ((done[i >> 5] >> (i & 31) & 1U) == 0) offer_boxes(first + i, first + i + 1, 0);
      }
    }
  }

  // Does nothing, and says so, unless `byte_maxima` has a loop for this layout.
  PLUCK_NOINLINE bool screen_by_maxima() {
    constexpr bool kFitsBlock = kIsBlock && kMaximaTile <= kBlockTileBytes;
    alignas(std::uint32_t) Byte on_stack[kFitsBlock ? 1 : kMaximaTile];
    Byte* maxima = on_stack;
    if constexpr (kFitsBlock) maxima = reinterpret_cast<Byte*>(scores.tile);
    const std::ptrdiff_t tile = lesser(scores.boxes(), kMaximaTile);
    for (std::ptrdiff_t next = 0; next != scores.boxes();) {
      // The last tile overlaps the one before, so that it too fills whole vectors.
      const std::ptrdiff_t first = lesser(next, scores.boxes() - tile);
      const std::ptrdiff_t count = byte_maxima(scores.rows(isa, first, tile, nullptr), maxima);
      if (first + count <= next) {
        if (next == 0) return false;
        offer_boxes(next, scores.boxes(), 0);
        break;
      }
      const KeyRun run{maxima, 1, count, scores.dtype, Order::greatest_first};
      each_hit_of(run, next - first, passing, [&](KeyHit hit) {
        const std::ptrdiff_t box = first + hit.position;
        if (multi_label) {
          offer_boxes(box, box + 1, 0);
        } else {
          offer(box, first_class_with(box, maxima[hit.position]), hit.key);
        }
        return hit.position + 1;
      });
      next = first + count;
    }
    return true;
  }

  std::ptrdiff_t first_class_with(std::ptrdiff_t box, Byte byte) const {
    const Byte* at = scores.at(box, 0);
    const std::ptrdiff_t step = scores.axis[1].step;
    if (step == 1) return position_of_byte(at, scores.classes(), byte);
    std::ptrdiff_t label = 0;
    for (; *at != byte; at += step) ++label;
    return label;
  }

  // Offers the best class that passes, or all, of the boxes [box, end). Classes before `label` do
  // not pass.
  PLUCK_NOINLINE void offer_boxes(std::ptrdiff_t box, std::ptrdiff_t end, std::ptrdiff_t label) {
    with_ordinals(scores.dtype, [&](auto ordinals) {
      const std::ptrdiff_t step = scores.axis[1].step;
      const std::ptrdiff_t classes = scores.classes();
      for (; box != end; ++box) {
        std::int32_t least = ordinals.of_key(passing.least);
        std::ptrdiff_t leader = -1;
        const Byte* at = scores.at(box, label);
        for (std::ptrdiff_t left = classes - label; left != 0; --left, at = advanced(at, step)) {
          const std::int32_t ordinal = ordinals.at(at);
          if (PLUCK_LIKELY(ordinal < least) || ordinals.is_nan(ordinal)) continue;
          if (multi_label) {
            offer(box, classes - left, ordinals.key_of(ordinal));
            continue;
          }
          leader = classes - left;
          least = ordinal + 1;
        }
        if (leader >= 0) offer(box, leader, ordinals.key_of(least - 1));
      }
    });
  }

  PLUCK_ALWAYS_INLINE void offer(std::ptrdiff_t box, std::ptrdiff_t label, std::uint32_t key) {
    kIsBlock || scores.has_objectness ? offer_dequantized(box, label, key)
                                      : offer_stored(box, label, key);
  }

  PLUCK_NOINLINE void offer_stored(std::ptrdiff_t box, std::ptrdiff_t label, std::uint32_t key) {
    rank(box * scores.classes() + label, key);
  }

  // Ranks by the product with the objectness, or else by the dequantized value: a sigmoid would
  // round distinct scores into ties.
  PLUCK_NOINLINE void offer_dequantized(std::ptrdiff_t box, std::ptrdiff_t label,
                                        std::uint32_t key) {
    const Byte* const element = scores.at(box, label);
    const bool is_product = !kIsBlock || scores.has_objectness;
    const float number = is_product ? scores.score(element) * objectness : scores.value(element);
    if (is_product && (is_nan(number) || number <= threshold)) return;
    if constexpr (kIsBlock) box = scores.first_anchor + box * scores.anchor_step;
    const KeyedPosition entry = {key_of_f32(number),
                                 static_cast<std::uint32_t>(box * scores.classes() + label)};
    ++found;
    best.offer(entry.key, entry.position);
    // No lower score of this block can get in now, unless it overflows to the same infinity.
    if (kIsBlock && may_skip && best.full() && !entry.beats(best.worst()) && is_finite(number)) {
      passing.least = greater<AnyKey>(passing.least, key + tie_margin);
    }
  }

  PLUCK_FAST_INLINE void rank(std::ptrdiff_t position, std::uint32_t key) {
    ++found;
    best.offer(key, static_cast<std::uint32_t>(position));
    if (best.full() && may_skip) passing.least = best.worst_key() + tie_margin;
  }

  KeyRange passing;
  const Table& scores;
  BestK& best;
  float threshold;
  // That of the box at hand.
  float objectness = 1;
  Isa isa;
  bool multi_label;
  // Whether to pass over the candidates that cannot get into `best`.
  bool may_skip;
  // 1 while positions rise, so that a tie with the worst cannot get in.
  std::uint8_t tie_margin = 1;

  std::ptrdiff_t found = 0;
};

}  // namespace

template <class Table>
std::ptrdiff_t find_candidates(const Table& scores, CandidateRule rule, BestK& best) {
  if (scores.boxes() == 0) return 0;
  CandidateSearch<Table> search(scores, rule, best);
  search.run();
  return search.found;
}

template std::ptrdiff_t find_candidates(const ClassScores&, CandidateRule, BestK&);
template std::ptrdiff_t find_candidates(const ScoreBlock&, CandidateRule, BestK&);

}  // namespace pluck::detail

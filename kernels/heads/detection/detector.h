// SPDX-License-Identifier: Apache-2.0
// The one path of all box detectors: find candidates, rank them, suppress overlaps, write results.
// `detect`, `detect_ssd` and `detect_objects` differ only in the `Head` that they give it:
//
//   limits                             its `DetectorLimits`
//   reserve(call, out, granted)        checks the outputs' dtypes, and takes the scratch
//   find(isa, counts_all, best)        as `find_candidates`
//   sort(ranking)                      as `BestK::sort`
//   suppresses(), iou_threshold()
//   decode(anchor)                     gives its `Box`
//   group_of(anchor, label)            a word: only boxes of one group suppress each other
//   commit(call, out, count, found)    checks the room for `count` results, and shapes the outputs
//
// `write_results(head, selection, out)` then fills the outputs. The path is a template so that the
// heads for one tensor, whose calls are often tiny, pay nothing for levels.
#pragma once

#include "kernels/heads/detections.h"
#include "kernels/sorting/loops/suppression.h"

namespace pluck::detail {

struct DetectorLimits : DetectionLimits {
  // From checked options, for `count` pairs of an anchor and a class that could pass.
  void set(std::ptrdiff_t count, std::ptrdiff_t class_count, std::ptrdiff_t max_candidates,
           std::ptrdiff_t max_detections) {
    ranked = lesser(count, max_candidates);
    static_cast<DetectionLimits&>(*this) = {
        lesser(ranked, max_detections), count, class_count, 4,
        Ranking::layout(ranked).add(ranked, 4 * Suppressor::kWordsPerBox)};
  }

  // The most candidates that go on to suppression.
  std::ptrdiff_t ranked = 0;
};

// A position is `anchor * classes + label`.
struct Selection {
  // In `granted`, for `ranked` candidates, of which at most `most_kept` stay.
  Selection(Isa isa, const ScratchArena& granted, std::ptrdiff_t ranked, std::ptrdiff_t most_kept,
            float iou_threshold)
      : ranking(granted, ranked),
        kept(isa, ranking.rest(), most_kept, f32_keys_above(iou_threshold)) {}

  // That of the i-th box kept. The sorted ranking has no more use for its keys, so they hold these.
  std::uint32_t kept_position(std::ptrdiff_t i) const { return ranking.key(i); }

  Ranking ranking;
  Suppressor kept;
};

// This and `write_results` stay apart, so that the search does not have their frames under it.
template <class Head>
PLUCK_NOINLINE void suppress(const Head& head, Selection& selection) {
  const auto classes = static_cast<std::uint32_t>(head.limits.classes);
  Suppressor& kept = selection.kept;
  const std::uint32_t* at = selection.ranking.positions;
  for (const std::uint32_t* const end = at + selection.ranking.best.size(); at != end; ++at) {
    const auto position = load<std::uint32_t>(at);
    const auto anchor = static_cast<std::ptrdiff_t>(position / classes);
    const std::uint32_t group = head.group_of(anchor, position % classes);
    Box box = head.decode(anchor);
    if (kept.admit(box.x1, box.y1, box.x2, box.y2, group)) {
      store(selection.ranking.keys + kept.size() - 1, position);
      if (kept.full()) return;
    }
  }
}

// The rest of a call, after the head's plan.
template <class Head, class Outputs>
PLUCK_ALWAYS_INLINE void run_detector(Call& call, Head& head, const Outputs& out) {
  ScratchArena granted;
  if (!head.reserve(call, out, granted)) return;
  const Isa isa = call.context().isa();
  const DetectorLimits& limits = head.limits;
  // Only `dropped` needs the candidates, and the boxes that would stay, beyond the last result.
  const bool counts_all = out.dropped != nullptr;
  Selection selection(isa, granted, limits.ranked, counts_all ? limits.ranked : limits.results,
                      head.iou_threshold());
  BestK& best = selection.ranking.best;
  const std::ptrdiff_t found = head.find(isa, counts_all, best);
  head.sort(selection.ranking);
  std::ptrdiff_t count = best.size();
  if (head.suppresses()) {
    if (!selection.kept.full()) suppress(head, selection);
    count = selection.kept.size();
  }
  if (head.commit(call, out, lesser(count, limits.results), found - (best.size() - count))) {
    write_results(head, selection, out);
  }
}

}  // namespace pluck::detail

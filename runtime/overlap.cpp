// SPDX-License-Identifier: Apache-2.0
// Walking up from the first byte of `a` and down from the last byte of `b`, the two meet if the
// distance between those bytes is a sum of their strides, each used at most size - 1 times, plus
// some bytes within an element.
#include "runtime/overlap.h"

namespace pluck::detail {
namespace {

constexpr int kMostSteps = 4096;

struct Term {
  std::size_t stride;
  std::size_t most;
  std::size_t taken;
};

// Adds the axes of `footprint` to `terms`, which stay in falling order of distinct strides.
PLUCK_COLD int add_terms(const Footprint& footprint, Term* terms, int count) {
  const TensorView* view = footprint.view;
  for (int axis = view == nullptr || view->is_dense() ? 0 : view->rank(); axis-- > 0;) {
    const std::ptrdiff_t step = step_of(*view, axis);
    if (step == 0) continue;
    std::size_t stride = static_cast<std::size_t>(absolute(step));
    std::size_t most = static_cast<std::size_t>(view->shape()[axis] - 1);
    for (Term* term = terms;; ++term) {
      if (term == terms + count) {
        *term = {stride, 0, 0};
        ++count;
      }
      if (term->stride == stride) {
        term->most += most;
        break;
      }
      if (term->stride < stride) {
        const Term displaced = *term;
        *term = {stride, most, 0};
        stride = displaced.stride;
        most = displaced.most;
      }
    }
  }
  return count;
}

}  // namespace

PLUCK_COLD bool share_a_byte(const Footprint& a, const Footprint& b) {
  Term terms[2 * kMaxRank];
  Term* const end = terms + add_terms(b, terms, add_terms(a, terms, 0));
  std::size_t distance = b.end - 1 - a.begin;
  // What the terms from `next` on, and the bytes within elements, can still cover.
  std::size_t reach = (a.end - 1 - a.begin) + (b.end - 1 - b.begin);
  Term* next = terms;
  for (int step = 0; step < kMostSteps; ++step) {
    if (distance <= reach) {
      if (next == end) return true;
      next->taken = lesser(next->most, distance / next->stride);
      distance -= next->taken * next->stride;
      reach -= next->most * next->stride;
      ++next;
      continue;
    }
    // Fewer of the last stride would only leave more to cover, so take one fewer of an earlier one.
    do {
      if (next - terms < 2) return false;
      --next;
      distance += next->taken * next->stride;
      reach += next->most * next->stride;
    } while (next[-1].taken == 0);
    --next[-1].taken;
    distance += next[-1].stride;
  }
  return true;
}

}  // namespace pluck::detail

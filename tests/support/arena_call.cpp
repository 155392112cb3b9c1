// SPDX-License-Identifier: Apache-2.0
#include "tests/support/arena_call.h"

#include <algorithm>
#include <cstring>

#include "tests/reference/model.h"

namespace pluck::test {
namespace {

using Bytes = std::vector<unsigned char>;
using Site = ArenaCall::Site;

// The part of an output's site that a result takes.
Site filled(const Site& site, const Array& result) {
  return site.is_room ? Site{Placement(result.type, result.shape), site.start, true} : site;
}

// 1 for each byte of the arena that holds one of the site's elements.
Bytes footprint(const Site& site, std::size_t arena_bytes) {
  Array ones(site.placement.type, site.placement.shape);
  std::fill(ones.bytes.begin(), ones.bytes.end(), 1);
  Bytes marks(arena_bytes);
  site.placement.store(ones, marks.data() + site.start);
  return marks;
}

// Whether the axes, from the finest stride up, fail to nest inside one another.
bool interleaves(const Placement& place) {
  for (std::size_t axis = 0; place.length > 0 && axis < place.shape.size(); ++axis) {
    Int finer = 0;
    for (std::size_t other = 0; other < place.shape.size(); ++other) {
      const Int stride = std::abs(place.strides[other]);
      if (other == axis || stride > std::abs(place.strides[axis])) continue;
      finer += stride * (place.shape[other] - 1);
    }
    if (place.shape[axis] > 1 && std::abs(place.strides[axis]) <= finer) return true;
  }
  return false;
}

}  // namespace

ArenaCall::ArenaCall(const KernelInfo& kernel, const Case& valid_case)
    : scratch{Placement(Type::u8, {0}), 0, true}, queried_(kernel, valid_case) {
  std::size_t next = 0;
  const auto site = [&](Type type, const Ints& shape, bool is_room) {
    const Site added{Placement(type, shape), next, is_room};
    next = (added.end() + 15) / 8 * 8;
    return added;
  };
  for (const Array& input : valid_case.call.inputs) {
    inputs.push_back(site(input.type, input.shape, false));
  }
  for (const Array& result : valid_case.expected.results) {
    outputs.push_back(site(result.type, {result.count()}, true));
  }
  scratch = site(Type::u8, {static_cast<Int>(queried_.scratch.least)}, true);
}

bool ArenaCall::is_in_place(std::size_t output, std::size_t input, const Ints& shape) const {
  const Placement& from = inputs[input].placement;
  const Placement to = outputs[output].is_room ? Placement(outputs[output].placement.type, shape)
                                               : outputs[output].placement;
  bool same = (queried_.kernel.outputs()[output].may_alias >> input & 1) != 0 &&
              inputs[input].start == outputs[output].start && from.shape == shape &&
              width_of(from.type) == width_of(to.type);
  for (std::size_t axis = 0; same && axis < shape.size(); ++axis) {
    same = shape[axis] == 1 || from.strides[axis] == to.strides[axis];
  }
  return same;
}

ArenaCall::Overlap ArenaCall::overlap_of(const Site& a, const Site& b) {
  if (std::max(a.start, b.start) >= std::min(a.end(), b.end())) return Overlap::none;
  const std::size_t bytes = std::max(a.end(), b.end());
  const Bytes first = footprint(a, bytes);
  const Bytes second = footprint(b, bytes);
  for (std::size_t i = 0; i < bytes; ++i) {
    if ((first[i] & second[i]) != 0) return Overlap::of_bytes;
  }
  return Overlap::of_ranges;
}

// Room up to the shape query's bound is the kernel's to use.
Site ArenaCall::usable_room(std::size_t output) const {
  const Placement& room = outputs[output].placement;
  const Int length = std::min<Int>(room.length, queried_.shapes[output].count());
  return {Placement(room.type, {length}), outputs[output].start, true};
}

ArenaCall::Overlap ArenaCall::overlap_of_scratch(const Outcome& outcome) const {
  Overlap found = Overlap::none;
  for (const Site& input : inputs) found = std::max(found, overlap_of(scratch, input));
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!queried_.test_case.call.outputs[i].given) continue;
    found = std::max(found, overlap_of(scratch, filled(outputs[i], outcome.results[i])));
    // A kernel that needs scratch to learn its result's size must allow for the worst.
    if (outputs[i].is_room && overlap_of(scratch, usable_room(i)) != Overlap::none) {
      found = std::max(found, Overlap::of_ranges);
    }
  }
  return found;
}

ArenaCall::Overlap ArenaCall::overlap_of_outputs(const Outcome& outcome) const {
  Overlap found = Overlap::none;
  std::vector<Site> written;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!queried_.test_case.call.outputs[i].given) continue;
    const Array& result = outcome.results[i];
    const Site site = filled(outputs[i], result);
    if (interleaves(site.placement)) {
      const Bytes marks = footprint(site, site.end());
      const bool repeats = to_size(std::count(marks.begin(), marks.end(), 1)) < result.bytes.size();
      found = std::max(found, repeats ? Overlap::of_bytes : Overlap::of_ranges);
    }
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      if (is_in_place(i, input, result.shape)) continue;
      found = std::max(found, overlap_of(site, inputs[input]));
    }
    for (const Site& other : written) found = std::max(found, overlap_of(site, other));
    written.push_back(site);
  }
  return found;
}

std::string ArenaCall::run() {
  std::size_t bytes = scratch.end();
  for (const Site& site : inputs) bytes = std::max(bytes, site.end());
  for (const Site& site : outputs) bytes = std::max(bytes, site.end());
  const Block arena(bytes, 0, 0);
  unsigned char* const base = arena.data();

  Call call = queried_.test_case.call;
  BoundCall& bound = queried_.bound;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    inputs[i].placement.store(call.inputs[i], base + inputs[i].start);
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    call.inputs[i] = inputs[i].placement.load(base + inputs[i].start);
    bound.inputs[i] = inputs[i].placement.view(base + inputs[i].start);
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const Placement& place = outputs[i].placement;
    unsigned char* const data = base + outputs[i].start;
    call.outputs[i].room = element_count(place.shape);
    bound.outputs[i] = outputs[i].is_room ? place.room(data) : place.view(data);
  }
  ctx = KernelContext(base + scratch.start, scratch.placement.bytes());

  Outcome expected = evaluate(call);
  for (std::size_t i = 0; expected.error.empty() && i < outputs.size(); ++i) {
    if (!call.outputs[i].given || outputs[i].is_room) continue;
    if (outputs[i].placement.shape != expected.results[i].shape) expected.error = "shape_mismatch";
  }
  expected.any_refusal = !expected.error.empty();
  const Overlap in_scratch = expected.any_refusal ? Overlap::none : overlap_of_scratch(expected);
  const Overlap overlap =
      expected.any_refusal ? Overlap::none : std::max(in_scratch, overlap_of_outputs(expected));

  Bytes allowed(base, base + bytes);
  const Error error = queried_.kernel.run(ctx, bound.arguments());
  if (overlap == Overlap::of_bytes || (overlap == Overlap::of_ranges && error == Error::overlap)) {
    expected.error = "overlap";
  }
  Outcome actual{error == Error::ok ? "" : error_name(error), std::vector<Array>(outputs.size())};
  for (std::size_t i = 0; error == Error::ok && expected.error.empty() && i < outputs.size(); ++i) {
    if (!call.outputs[i].given) continue;
    const Site site = filled(outputs[i], expected.results[i]);
    if (to_ints(bound.outputs[i].shape()) != site.placement.shape) return "a wrong shape";
    actual.results[i] = site.placement.load(base + site.start);
    site.placement.store(actual.results[i], allowed.data() + site.start);
  }
  const std::string difference = first_difference(call, expected, actual);
  if (!difference.empty()) return difference;

  const auto allow = [&](const Site& site) {
    std::copy_n(base + site.start, site.placement.bytes(), allowed.data() + site.start);
  };
  if (in_scratch != Overlap::of_bytes) allow(scratch);
  for (std::size_t i = 0; error == Error::ok && i < outputs.size(); ++i) {
    if (call.outputs[i].given && outputs[i].is_room) allow(usable_room(i));
  }
  if (!arena.guards_intact() || !std::equal(allowed.begin(), allowed.end(), base)) {
    return "a stray write";
  }
  for (std::size_t i = 0; error == Error::ok && i < inputs.size(); ++i) {
    bool overwritten = false;
    for (std::size_t output = 0; output < outputs.size(); ++output) {
      overwritten = overwritten || (call.outputs[output].given &&
                                    is_in_place(output, i, expected.results[output].shape));
    }
    if (!overwritten &&
        inputs[i].placement.load(base + inputs[i].start).bytes != call.inputs[i].bytes) {
      return "input " + to_text(static_cast<Int>(i)) + " changed";
    }
  }
  return "";
}

}  // namespace pluck::test

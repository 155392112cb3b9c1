// SPDX-License-Identifier: Apache-2.0
// See norm_loops.h.

#include "kernels/reduction/norms/norm_folds.isa.h"
#include "kernels/reduction/norms/norm_lanes.isa.h"

template <class Fold, class V>
PLUCK_ALWAYS_INLINE Sums<V> start_of() {
  return {filled<V>(Fold::kStart), filled<V>(0)};
}

template <bool kWeighs, bool kShifts, class V>
PLUCK_ALWAYS_INLINE V with_factors(V x, V weight, V bias) {
  if constexpr (kWeighs && kShifts) return vfma(x, weight, bias);
  if constexpr (kWeighs) return x * weight;
  return kShifts ? x + bias : x;
}

// The addresses of the next element of some lines.
struct LineCursor {
  std::uintptr_t from;
  std::uintptr_t to;
  std::uintptr_t weight;
  std::uintptr_t bias;
};

// One dense row, a vector or four floats at a time.
template <class V, Dtype kDtype>
struct Row {
  using Value = Scalar<float>;
  static constexpr std::size_t kGroups = 1;
  // Several partial sums keep a pipelined adder busy.
  static constexpr std::size_t kPartials = kSuperscalar ? 4 : 1;
  static constexpr std::size_t kPerTurn = greater(kPartials, kGroupsOf<V>);
  static constexpr std::ptrdiff_t kBlock =
      tuning::kNormBlockTerms * kFloatsIn<V> * std::ptrdiff_t{kPartials};

  // Folds `count` elements from `from`, which moves past them.
  template <class Fold>
  PLUCK_ALWAYS_INLINE Several<Sums<Value>, 1> fold(std::uintptr_t& from, std::size_t count,
                                                   Several<Value, 1> center) const {
    const V centers = filled<V>(center.of[0].raw);
    auto partials = repeated<kPartials>(start_of<Fold, V>());
    for (std::size_t turns = count / (kPerTurn * kFloatsIn<V>); turns != 0; --turns) {
      const auto x = take<V, kPerTurn, kDtype>(from);
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < kPerTurn; ++i) {
        partials.of[i % kPartials] = Fold::add(partials.of[i % kPartials], x.of[i], centers);
      }
    }
    Sums<V> lanes = partials.of[0];
    if constexpr (kPartials == 4) {
      lanes = Fold::merge(Fold::merge(lanes, partials.of[1]),
                          Fold::merge(partials.of[2], partials.of[3]));
    }
    for (std::size_t turns = count / kFloatsIn<V> % kPerTurn; turns != 0; --turns) {
      lanes = Fold::add(lanes, take<V, 1, kDtype>(from).of[0], centers);
    }
    Sums<Value> sums = merge_lanes<Fold>(lanes);
    for (std::size_t turns = count % kFloatsIn<V>; turns != 0; --turns) {
      sums = Fold::add(sums, take<Value, 1, kDtype>(from).of[0], center.of[0]);
    }
    return {{sums}};
  }

  template <class Norm>
  PLUCK_ALWAYS_INLINE void write(LineCursor at, std::size_t count,
                                 Several<LineScaling<Value>, 1> scaling) const {
    const bool weighs = Norm::kTakesWeights && along.weight != 0;
    if (Norm::kTakesBiases && along.bias != 0) {
      if (weighs) return write_row<Norm, true, true>(at, count, scaling.of[0]);
      return write_row<Norm, false, true>(at, count, scaling.of[0]);
    }
    if (weighs) return write_row<Norm, true, false>(at, count, scaling.of[0]);
    write_row<Norm, false, false>(at, count, scaling.of[0]);
  }

  // The bytes between two elements.
  LineCursor along;

 private:
  template <class Fold>
  static PLUCK_ALWAYS_INLINE Sums<Value> merge_lanes(Sums<V> lanes) {
    if constexpr (!kIsVector<V>) {
      return lanes;
    } else if constexpr (Fold::kAdds) {
      return {reduce_sum(lanes.first), reduce_sum(lanes.second)};
    } else {
      return {largest_lane(lanes.first), 0};
    }
  }

  template <class Norm, bool kWeighs, bool kShifts, class Part, std::size_t kCount>
  static PLUCK_ALWAYS_INLINE void write_parts(LineCursor& at, std::size_t turns,
                                              LineScaling<Value> of_row) {
    const LineScaling<Part> scaling = {filled<Part>(of_row.center.raw),
                                       filled<Part>(of_row.scale.raw)};
    for (; turns != 0; --turns) {
      auto x = take<Part, kCount, kDtype>(at.from);
      PLUCK_UNROLL(4)
      for (Part& each : x.of) each = Norm::apply(each, scaling);
      auto weights = x, biases = x;
      if constexpr (kWeighs) weights = take<Part, kCount, kDtype, 1>(at.weight);
      if constexpr (kShifts) biases = take<Part, kCount, kDtype>(at.bias);
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < kCount; ++i) {
        x.of[i] = with_factors<kWeighs, kShifts>(x.of[i], weights.of[i], biases.of[i]);
      }
      put<kDtype>(at.to, x);
    }
  }

  template <class Norm, bool kWeighs, bool kShifts>
  static PLUCK_ALWAYS_INLINE void write_row(LineCursor at, std::size_t count,
                                            LineScaling<Value> scaling) {
    constexpr std::size_t kWidth = kGroupsOf<V> * kFloatsIn<V>;
    write_parts<Norm, kWeighs, kShifts, V, kGroupsOf<V>>(at, count / kWidth, scaling);
    write_parts<Norm, kWeighs, kShifts, Value, 1>(at, count % kWidth, scaling);
  }
};

// Lines side by side, a lane each, by one of the ways of norm_lanes.isa.h.
template <class Way>
struct LinesInLanes {
  using Value = typename Way::Value;
  static constexpr std::size_t kGroups = Way::kGroups;
  static constexpr std::ptrdiff_t kBlock = tuning::kNormBlockTerms;

  template <class Fold>
  PLUCK_ALWAYS_INLINE Several<Sums<Value>, kGroups> fold(std::uintptr_t& from, std::size_t count,
                                                         Several<Value, kGroups> centers) const {
    auto sums = repeated<kGroups>(start_of<Fold, Value>());
    do {
      const auto x = reader.read(from);
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < kGroups; ++i) {
        sums.of[i] = Fold::add(sums.of[i], x.of[i], centers.of[i]);
      }
      from += along.from;
    } while (--count != 0);
    return sums;
  }

  template <class Norm>
  PLUCK_ALWAYS_INLINE void write(LineCursor at, std::size_t count,
                                 Several<LineScaling<Value>, kGroups> scalings) const {
    do {
      auto x = reader.read(at.from);
      const Value weight = filled<Value>(Norm::kTakesWeights ? reader.factor(at.weight) : 1);
      const Value bias = filled<Value>(Norm::kTakesBiases ? reader.factor(at.bias) : 0);
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < kGroups; ++i) {
        x.of[i] = with_factors<Norm::kTakesWeights, Norm::kTakesBiases>(
            Norm::apply(x.of[i], scalings.of[i]), weight, bias);
      }
      writer.write(at.to, x);
      at = {at.from + along.from, at.to + along.to, at.weight + along.weight, at.bias + along.bias};
    } while (--count != 0);
  }

  LineCursor along;
  Way reader;
  Way writer;
};

// Folds whole lines. A long sum goes by blocks, so that its error does not grow with its length.
template <class Fold, class Lines, class V, std::size_t kGroups>
PLUCK_ALWAYS_INLINE Several<Sums<V>, kGroups> fold_lines(const Lines& lines, std::uintptr_t from,
                                                         std::size_t length,
                                                         Several<V, kGroups> centers) {
  constexpr std::size_t kBlock = Lines::kBlock;
  if (!Fold::kAdds || (!kPreferSize && PLUCK_LIKELY(length <= kBlock))) {
    return lines.template fold<Fold>(from, length, centers);
  }
  const CompensatedSum<V> zero = {filled<V>(0), filled<V>(0)};
  auto firsts = repeated<kGroups>(zero), seconds = firsts;
  for (;; length -= kBlock) {
    auto sums = lines.template fold<Fold>(from, lesser(length, kBlock), centers);
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < kGroups; ++i) {
      firsts.of[i].add(sums.of[i].first);
      if constexpr (Fold::kHasSecond) seconds.of[i].add(sums.of[i].second);
    }
    if (length > kBlock) continue;
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < kGroups; ++i) {
      sums.of[i] = {firsts.of[i].value(), seconds.of[i].value()};
    }
    return sums;
  }
}

// Each turn of `block.across` is one group of lines.
template <class Norm, class Lines>
PLUCK_ALWAYS_INLINE void normalize_groups(const Lines& lines, const LineBlock& block,
                                          const NormParameters& given) {
  using V = typename Lines::Value;
  constexpr std::size_t kGroups = Lines::kGroups;
  // Copies, which no store can change.
  const NormParameters parameters = given;
  const Loop across = block.across;
  const auto length = static_cast<std::size_t>(block.along.size);
  LineCursor at = {address_of(block.data), address_of(block.out[0]),
                   address_of(parameters.weights.first), address_of(parameters.biases.first)};
  gather_barrier();
  for (std::ptrdiff_t left = across.size; left != 0; --left) {
    auto centers = repeated<kGroups>(filled<V>(0));
    if constexpr (!std::is_void_v<typename Norm::Centering>) {
      const auto sums = fold_lines<typename Norm::Centering>(lines, at.from, length, centers);
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < kGroups; ++i)
        centers.of[i] = Norm::center(sums.of[i], parameters);
    }
    const auto sums = fold_lines<typename Norm::Spread>(lines, at.from, length, centers);
    auto scalings = repeated<kGroups>(LineScaling<V>{centers.of[0], centers.of[0]});
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < kGroups; ++i) {
      scalings.of[i] = Norm::scaling(centers.of[i], sums.of[i], parameters);
    }
    lines.template write<Norm>(at, length, scalings);
    at.from += static_cast<std::uintptr_t>(across.step[0]);
    at.to += static_cast<std::uintptr_t>(across.step[1]);
  }
  gather_barrier();
}

inline LineCursor steps_along(const LineBlock& block, const NormParameters& parameters) {
  return {static_cast<std::uintptr_t>(block.along.step[0]),
          static_cast<std::uintptr_t>(block.along.step[1]),
          static_cast<std::uintptr_t>(parameters.weights.step),
          static_cast<std::uintptr_t>(parameters.biases.step)};
}

template <class Norm, Dtype kDtype>
PLUCK_NOINLINE void normalize_rows(const LineBlock& block, const NormParameters& parameters) {
  normalize_groups<Norm>(Row<Floats, kDtype>{steps_along(block, parameters)}, block, parameters);
}

// `across` goes from one group of lines to the next, and the steps from one lane to the next.
template <class Norm, class Way>
PLUCK_NOINLINE void normalize_in_lanes(const LineBlock& block, const NormParameters& parameters,
                                       std::ptrdiff_t data_step = 0, std::ptrdiff_t out_step = 0) {
  const LinesInLanes<Way> lines = {steps_along(block, parameters), Way(data_step, parameters.dtype),
                                   Way(out_step, parameters.dtype)};
  normalize_groups<Norm>(lines, block, parameters);
}

// Normalizes whole groups of lines, and drops them from `block`.
template <class Norm, class Way>
PLUCK_ALWAYS_INLINE void take_groups(LineBlock& block, const NormParameters& parameters) {
  constexpr std::ptrdiff_t kLines = kFloatsIn<typename Way::Value> * std::ptrdiff_t{Way::kGroups};
  const Loop lines = block.across;
  if (lines.size < kLines) return;
  block.across = {lines.size / kLines, {lines.step[0] * kLines, lines.step[1] * kLines}};
  normalize_in_lanes<Norm, Way>(block, parameters, lines.step[0], lines.step[1]);
  block.data = advanced(block.data, block.across.size * block.across.step[0]);
  advance(block.out[0], block.across.size * block.across.step[1]);
  block.across = {lines.size % kLines, {lines.step[0], lines.step[1]}};
}

// Every line gets the very same result, whichever of these ways it goes.
template <class Norm, class V>
void normalize_side_by_side(const LineBlock& block, const NormParameters& parameters) {
  constexpr std::ptrdiff_t kLines = kFloatsIn<V> * std::ptrdiff_t{kGroupsOf<V>};
  const std::ptrdiff_t data_step = block.across.step[0], out_step = block.across.step[1];
  LineBlock rest = block;
  // A last group of vectors moves back to fit, unless its data would be gone by then.
  if (const std::ptrdiff_t odd = block.across.size % kLines;
      kIsVector<V> && odd != 0 && block.across.size > kLines && block.data != block.out[0]) {
    rest.data += (block.across.size - kLines) * data_step;
    rest.out[0] += (block.across.size - kLines) * out_step;
    rest.across.size = 1;
    normalize_in_lanes<Norm, SpacedFloatLines<V>>(rest, parameters, data_step, out_step);
    rest = block;
    rest.across.size -= odd;
  }
  // Norms with weights go along the last axis, whose lines are seldom adjacent.
  if constexpr (!Norm::kTakesWeights) {
    if (data_step == sizeof(float) && out_step == sizeof(float)) {
      // With a cache, its lines are used whole.
      if constexpr (kSuperscalar) take_groups<Norm, AdjacentFloats<V, 4>>(rest, parameters);
      take_groups<Norm, AdjacentFloats<V, kGroupsOf<V>>>(rest, parameters);
    }
  }
  take_groups<Norm, SpacedFloatLines<V>>(rest, parameters);
  // Each line that is left fills all lanes of a vector.
  using Way = std::conditional_t<kIsVector<V>, SpacedFloatLines<V>, AnyFloats>;
  if (rest.across.size != 0) normalize_in_lanes<Norm, Way>(rest, parameters);
}

template <class Norm>
void normalize_block(const LineBlock& block, const NormParameters& parameters) {
  [[maybe_unused]] const bool are_rows = parameters.form == NormForm::rows;
  if constexpr (kHasHalfNormRows && is_built(Dtype::f16)) {
    if (are_rows && parameters.dtype == Dtype::f16)
      return normalize_rows<Norm, Dtype::f16>(block, parameters);
  }
  if constexpr (kHasHalfNormRows && is_built(Dtype::bf16)) {
    if (are_rows && parameters.dtype == Dtype::bf16)
      return normalize_rows<Norm, Dtype::bf16>(block, parameters);
  }
  if constexpr (tuning::kHasFastNorms && is_built(Dtype::f32)) {
    if (are_rows) return normalize_rows<Norm, Dtype::f32>(block, parameters);
    if (parameters.form == NormForm::lanes) {
      return normalize_side_by_side<Norm, Floats>(block, parameters);
    }
  }
  if constexpr ((kSingleDtypes & kBuiltData) != 0) {
    normalize_in_lanes<Norm, AnyFloats>(block, parameters);
  }
}

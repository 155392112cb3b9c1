// SPDX-License-Identifier: Apache-2.0
// See softmax_rows.h. Each row takes three passes: for its peak, its sum and its results.

PLUCK_ALWAYS_INLINE uint32_t as_term(uint32_t weight) {
  return (weight + (1U << (kSumHeadroom - 1))) >> kSumHeadroom;
}

// The passes over a row of any steps, one element at a time.
struct StridedRow {
  int32_t peak(const Byte* at) const {
    int32_t best = load<int8_t>(at);
    for (std::ptrdiff_t left = along.size - 1; left != 0; --left) {
      best = greater<int32_t>(best, load<int8_t>(at += along.step[0]));
    }
    return best;
  }

  template <class Weights>
  uint32_t sum(const Weights& weights, const Byte* at) const {
    uint32_t total = 0;
    for (std::ptrdiff_t left = along.size; left != 0 && total < kGreatSum; --left) {
      total += as_term(weights.one(at));
      at = advanced(at, along.step[0]);
    }
    return total;
  }

  template <class Weights>
  void write(const Weights& weights, const RowDivider& divider, const Byte* at, Byte* to) const {
    for (std::ptrdiff_t left = along.size; left != 0; --left) {
      store(to, divider(weights.one(at)));
      at = advanced(at, along.step[0]);
      advance(to, along.step[1]);
    }
  }

  Loop along;
};

// The passes over a dense row of a few classes, where starting a loop would cost as much as it
// does.
template <int kLength>
struct ShortRow {
  int32_t peak(const Byte* at) const {
    int32_t best = load<int8_t>(at);
    PLUCK_UNROLL(4)
    for (int i = 1; i < kLength; ++i) best = greater<int32_t>(best, load<int8_t>(at + i));
    return best;
  }

  template <class Weights>
  uint32_t sum(const Weights& weights, const Byte* at) {
    uint32_t total = 0;
    PLUCK_UNROLL(4)
    for (int i = 0; i < kLength; ++i) total += as_term(kept[i] = weights.one(at + i));
    return total;
  }

  template <class Weights>
  void write(const Weights& /*weights*/, const RowDivider& divider, const Byte* /*at*/,
             Byte* to) const {
    PLUCK_UNROLL(4)
    for (int i = 0; i < kLength; ++i) store(to + i, divider(kept[i]));
  }

  uint32_t kept[kLength];
};

// The passes over a dense row, a turn of elements at a time. It is at least a turn long.
struct DenseRow {
#if PLUCK_HAS_VECTORS
  static constexpr std::size_t kTurn = kLanes<int32_t>;
#else
  static constexpr std::size_t kTurn = 4;
#endif

  int32_t peak(const Byte* at) const {
    const Byte* const end = at + length;
#if PLUCK_HAS_VECTORS
    // The last vector may overlap the one before.
    if (length >= std::size_t{kVectorBytes}) {
      auto best = vload<int8_t>(end - kVectorBytes);
      for (; end - at > kVectorBytes; at += kVectorBytes) best = vmax(best, vload<int8_t>(at));
      return reduce_max(best);
    }
    auto best = vload_widened<int32_t, int8_t>(end - kTurn);
    for (; end - at > std::ptrdiff_t{kTurn}; at += kTurn)
      best = vmax(best, vload_widened<int32_t, int8_t>(at));
    return reduce_max(best);
#elif defined(PLUCK_USES_DSP)
    return Group<int8_t>::row_maximum(at, end - at);
#else
    return StridedRow{{end - at, {1, 1, 0}}}.peak(at);
#endif
  }

  template <class Weights>
  uint32_t sum(const Weights& weights, const Byte* at) const {
    // So many terms cannot overflow a sum that is not yet great.
    constexpr std::size_t kSafeTurns = 2048 / kTurn;
    uint32_t total = 0;
    for (std::size_t left = length % kTurn; left != 0; --left) total += as_term(weights.one(at++));
    std::size_t turns = length / kTurn;
    do {
      const std::size_t now = lesser(turns, kSafeTurns);
      total += sum_of_turns(weights, at, now);
      turns -= now;
    } while (turns != 0 && total < kGreatSum);
    return total;
  }

  template <class Weights>
  void write(const Weights& weights, const RowDivider& divider, const Byte* at, Byte* to) const {
    std::size_t turns = length / kTurn;
    do {
#if PLUCK_HAS_VECTORS
      const auto product =
          vmultiply_high(weights.several(at), splat(static_cast<int32_t>(divider.reciprocal)));
      const auto result = ((product >> (divider.shift - 1)) - 255) >> 1;
      vstore_saturated<int8_t>(to, result);
#else
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < kTurn; ++i) store(to + i, divider(weights.one(at + i)));
#endif
      at += kTurn;
      to += kTurn;
    } while (--turns != 0);
    for (std::size_t left = length % kTurn; left != 0; --left)
      store(to++, divider(weights.one(at++)));
  }

  template <class Weights>
  static uint32_t sum_of_turns(const Weights& weights, const Byte*& at, std::size_t turns) {
#if PLUCK_HAS_VECTORS
    auto total = splat<uint32_t>(0);
    do {
      total = total +
              ((vcast<uint32_t>(weights.several(at)) + (1U << (kSumHeadroom - 1))) >> kSumHeadroom);
      at += kTurn;
    } while (--turns != 0);
    return static_cast<uint32_t>(reduce_sum(vcast<int32_t>(total)));
#else
    uint32_t total = 0;
    do {
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < kTurn; ++i) total += as_term(weights.one(at + i));
      at += kTurn;
    } while (--turns != 0);
    return total;
#endif
  }

  std::size_t length;
};

template <class Row, class Weights>
PLUCK_NOINLINE __attribute__((flatten)) void run_rows(const LineBlock& rows, Row row,
                                                      Weights weights) {
  const Byte* at = rows.data;
  Byte* to = rows.out[0];
  const Loop across = rows.across;
  for (std::ptrdiff_t left = across.size; left != 0; --left) {
    weights.set_peak(row.peak(at));
    row.write(weights, RowDivider(row.sum(weights, at)), at, to);
    at = advanced(at, across.step[0]);
    advance(to, across.step[1]);
  }
}

template <class Weights>
void softmax_rows(const LineBlock& rows, Weights weights) {
  const auto length = static_cast<std::size_t>(rows.along.size);
  if (!kPreferSize && rows.along.step[0] == 1 && rows.along.step[1] == 1) {
    if constexpr (Weights::kIsCheap) {
      if (length == 2) return run_rows(rows, ShortRow<2>{}, weights);
      if (length == 3) return run_rows(rows, ShortRow<3>{}, weights);
      if (length == 4) return run_rows(rows, ShortRow<4>{}, weights);
    }
    if constexpr (Weights::kIsCheap || PLUCK_HAS_VECTORS) {
      if (length >= DenseRow::kTurn) return run_rows(rows, DenseRow{length}, weights);
    }
  }
  run_rows(rows, StridedRow{rows.along}, weights);
}

void rows_by_table(const LineBlock& rows, const uint32_t* table) {
  softmax_rows(rows, TabledWeights{table});
}

void rows_by_factor(const LineBlock& rows, Multiplier factor) {
  softmax_rows(rows, ComputedWeights{factor});
}

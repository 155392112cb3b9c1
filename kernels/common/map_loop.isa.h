// SPDX-License-Identifier: Apache-2.0
// See map_loop.h.

template <class Op, class To, class Inputs, class... From>
class MapRows;

// A cursor over the elements of a block.
template <class Op, class To, std::size_t... kInput, class... From>
class MapRows<Op, To, std::index_sequence<kInput...>, From...> {
 public:
  explicit MapRows(const Op& op) : op_(op) {}

  void run(const MapBlock& block) {
    if constexpr (kForm != MapForm::single) {
      const std::ptrdiff_t* const step = block.inner.step;
      ((repeats_[kInput] = sizeof...(From) > 1 && Op::kExpectsRepeats && step[1 + kInput] == 0),
       ...);
      if (step[0] == sizeof(To) &&
          ((step[1 + kInput] == sizeof(From) || repeats_[kInput]) && ...) &&
          (kForm != MapForm::vector || block.inner.size >= std::ptrdiff_t{kTurn})) {
        return dense_rows(block);
      }
    }
#if defined(PLUCK_HAS_SPACED_FLOATS)
    if constexpr (kForm == MapForm::vector && std::is_same_v<To, float> &&
                  (std::is_same_v<From, float> && ...)) {
      return gathered_rows(block);
    }
#endif
    strided_rows(block);
  }

 private:
  static constexpr std::size_t kLaneBytes = std::max({sizeof(To), sizeof(From)...});
  // GCC 14.2 fails to evaluate it if its first use is in an alias template.
  static_assert(kLaneBytes <= 8);

  static constexpr MapForm choose_form() {
    const bool has_floats = std::is_floating_point_v<To> || (std::is_floating_point_v<From> || ...);
    if (kPreferSize || kLaneBytes == 8 || Op::kBestForm == MapForm::single) return MapForm::single;
    if (PLUCK_HAS_VECTORS && Op::kBestForm == MapForm::vector &&
        (kHasFloatVectors || !has_floats)) {
      return MapForm::vector;
    }
    return PLUCK_HAS_WORDS && Op::kHasWordForm && kLaneBytes <= 2 ? MapForm::word
                                                                  : MapForm::unrolled;
  }
  static constexpr MapForm kForm = choose_form();

  // The elements in a word, and in a turn of the main loop.
  static constexpr std::size_t kInWord = kForm == MapForm::word ? sizeof(Word) / kLaneBytes : 1;
  static constexpr std::size_t kTurn =
      kForm == MapForm::vector ? std::size_t{kVectorBytes} / kLaneBytes : 8 * kInWord;

  template <class T>
  using LaneOf = std::conditional_t<std::is_floating_point_v<T>, T, IntegerLike<T, kLaneBytes>>;
  // What `kCount` elements are loaded and stored as: one element, or those of a word's lanes.
  template <class T, std::size_t kCount>
  using Unit = std::conditional_t<kCount == 1, T, UnsignedOf<kCount * sizeof(T)>>;

  static std::uintptr_t to_offset(std::ptrdiff_t step) { return static_cast<std::uintptr_t>(step); }

  template <class Row>
  void each_row(const MapBlock& block, Row run_row) {
    std::uintptr_t to = block.address[0];
    std::uintptr_t from[] = {block.address[1 + kInput]...};
    for (std::ptrdiff_t row = 0;;) {
      op_.start_row(block, row);
      to_ = to;
      ((from_[kInput] = from[kInput]), ...);
      run_row();
      if (++row == block.outer.size) return;
      to += to_offset(block.outer.step[0]);
      ((from[kInput] += to_offset(block.outer.step[1 + kInput])), ...);
    }
  }

  void strided_rows(const MapBlock& block) {
    const LoopOf<kMapOperands> inner = block.inner;
    each_row(block, [&] {
      std::ptrdiff_t left = inner.size;
      PLUCK_NO_UNROLL
      do {
        store_at(to_, apply<1>(load_at<From>(from_[kInput])...));
        to_ += to_offset(inner.step[0]);
        ((from_[kInput] += to_offset(inner.step[1 + kInput])), ...);
        --left;
      } while (left != 0);
    });
  }

#if defined(PLUCK_HAS_SPACED_FLOATS)
  // Helium flushes subnormals in vectors and not in scalars. With scalars, results would depend on
  // where threads cut a row.
  void gathered_rows(const MapBlock& block) {
    const LoopOf<kMapOperands> inner = block.inner;
    const SpacedFloats results(inner.step[0]);
    const SpacedFloats inputs[] = {SpacedFloats(inner.step[1 + kInput])...};
    gather_barrier();
    each_row(block, [&] {
      std::ptrdiff_t left = inner.size;
      do {
        const Mask<float> lanes = first_lanes<float>(left);
        results.write(pointer_to(to_),
                      op_(inputs[kInput].read(pointer_to(from_[kInput]), lanes)...), lanes);
        to_ += kTurn * to_offset(inner.step[0]);
        ((from_[kInput] += kTurn * to_offset(inner.step[1 + kInput])), ...);
        left -= kLanes<float>;
      } while (left > 0);
    });
    gather_barrier();
  }
#endif

  // An input that stays the same along a row is read from a turn's worth of its copies.
  void dense_rows(const MapBlock& block) {
    alignas(8) Byte copies[sizeof...(From)][kTurn * kLaneBytes];
    const auto count = static_cast<std::size_t>(block.inner.size);
    each_row(block, [&] {
      ((repeats_[kInput] ? repeat_in<From>(copies[kInput], from_[kInput]) : void()), ...);
#if PLUCK_HAS_VECTORS
      if constexpr (kForm == MapForm::vector) {
        // Constant steps become part of Helium's loads.
        if (!kSuperscalar && !(repeats_[kInput] || ...)) return vector_row(count, sizeof(From)...);
        if constexpr (!kSuperscalar && sizeof...(From) == 2 && kLaneBytes == sizeof(To)) {
          if (!repeats_[0]) return vector_row(count, (kInput == 0 ? sizeof(From) : 0)...);
        }
        return vector_row(count, (repeats_[kInput] ? 0 : sizeof(From))...);
      }
#endif
      if constexpr (kForm != MapForm::vector) scalar_row(count);
    });
  }

  template <class T>
  static void repeat_in(Byte* copies, std::uintptr_t& from) {
    const Word word = repeat<T>(load_at<UnsignedOf<sizeof(T)>>(from));
#if PLUCK_HAS_VECTORS
    if constexpr (kForm == MapForm::vector) vstore(copies, splat(word));
#endif
    constexpr int kWords = kForm == MapForm::vector ? 0 : kTurn * sizeof(T) / sizeof word;
    PLUCK_UNROLL(8)
    for (int i = 0; i < kWords; ++i) store(copies + i * kWordBytes, word);
    from = address_of(copies);
  }

#if PLUCK_HAS_VECTORS
  template <class T>
  static Vec<LaneOf<T>> read(std::uintptr_t from) {
    if constexpr (sizeof(T) < kLaneBytes) return vload_widened<LaneOf<T>, T>(pointer_to(from));
    return vload<LaneOf<T>>(pointer_to(from));
  }

  template <class V>
  static void write(std::uintptr_t to, V v) {
    if constexpr (sizeof(To) == kLaneBytes) {
      vstore(pointer_to(to), v);
    } else if constexpr (Op::kSaturates) {
      vstore_saturated<To>(pointer_to(to), v);
    } else {
      vstore_narrowed<To>(pointer_to(to), v);
    }
  }

  // The last vector may overlap the one before. It is worked out first, since the output may be an
  // input.
  void vector_row(std::size_t count, decltype(kInput)... step) {
    const auto at = [&](std::size_t column) {
      return op_(read<From>(from_[kInput] + column * step)...);
    };
    const auto advance = [&](std::size_t columns) {
      to_ += columns * sizeof(To);
      // GCC would derive these from one cursor, and lose Helium's post-increments.
      ((from_[kInput] += columns * step,
        sizeof(From) == kLaneBytes ? keep_in_register(from_[kInput]) : void()),
       ...);
    };
    const auto last = at(count - kTurn);
    const std::uintptr_t last_place = to_ + (count - kTurn) * sizeof(To);
    std::size_t turns = (count - 1) / kTurn;
    for (; kSuperscalar && turns >= 4; turns -= 4, advance(4 * kTurn)) {
      if constexpr (kSuperscalar && kLaneBytes == 4 * sizeof(To)) {
        const auto low = [&](std::size_t turn) {
          const auto whole = vcast<int32_t>(at(turn * kTurn));
          return Op::kSaturates ? whole : whole & UINT8_MAX;
        };
        using Packed = std::conditional_t<Op::kSaturates, To, Byte>;
        vstore_saturated<Packed>(pointer_to(to_), low(0), low(1), low(2), low(3));
      } else {
        PLUCK_UNROLL(4)
        for (std::size_t i = 0; i < 4 * kTurn; i += kTurn) write(to_ + i * sizeof(To), at(i));
      }
    }
    PLUCK_NO_UNROLL
    for (; turns != 0; --turns) {
      write(to_, at(0));
      advance(kTurn);
    }
    write(last_place, last);
  }
#endif

  void scalar_row(std::size_t count) {
    // Cortex-M0 faults on a word that is not aligned, and its successors may be told to.
    if (kInWord == 1 ||
        (to_ % (kInWord * sizeof(To)) | ((from_[kInput] % (kInWord * sizeof(From))) | ...)) == 0) {
      run_turns<kInWord, 8>(count / kTurn);
      if constexpr (kInWord > 1) run_turns<kInWord, 1>(count % kTurn / kInWord);
      count %= kInWord > 1 ? kInWord : kTurn;
    } else {
      run_turns<1, 4>(count / 4);
      count %= 4;
    }
    run_turns<1, 1>(count);
  }

  // Turns of `kUnits` units, of `kCount` elements each.
  template <std::size_t kCount, std::size_t kUnits>
  void run_turns(std::size_t turns) {
    if (turns == 0) return;
    const std::uintptr_t end = to_ + turns * kUnits * kCount * sizeof(To);
    PLUCK_NO_UNROLL
    do {
      if constexpr (kUnits == 1) {
        store_at(to_, apply<kCount>(load_at<Unit<From, kCount>>(from_[kInput])...));
        to_ += kCount * sizeof(To);
        // Fewer than a turn are left, so the copies suffice.
        ((from_[kInput] += kCount * sizeof(From)), ...);
      } else {
        four_units<kCount>(Reader<Unit<From, kCount>, kInput>(from_[kInput])...);
        if (kUnits == 8) four_units<kCount>(Reader<Unit<From, kCount>, kInput>(from_[kInput])...);
        ((from_[kInput] -= repeats_[kInput] ? kUnits * kCount * sizeof(From) : 0), ...);
      }
    } while (to_ != end);
  }

  // Several inputs leave no room for four integers of each.
  template <class T>
  static constexpr bool kMovesFours = std::is_floating_point_v<T> || sizeof...(From) == 1;
  template <class T, std::size_t kAt>
  using Reader = FourReader<T, kAt, kMovesFours<T>>;

  template <std::size_t kCount, class... Input>
  void four_units(const Input&... input) {
    write_four<Unit<To, kCount>, kMovesFours<To>>(
        to_, [&](std::size_t i) { return apply<kCount>(input[i]...); });
  }

  template <std::size_t kCount>
  Unit<To, kCount> apply(Unit<From, kCount>... unit) const {
    if constexpr (kCount == 1) {
      const auto result = op_(Scalar<LaneOf<From>>(unit)...).raw;
      if constexpr (Op::kSaturates && sizeof(To) < sizeof result) return clamp_to<To>(result);
      return static_cast<To>(result);
    } else {
      // The two bytes of a mask go to 16-bit lanes, and come from them.
      const auto spread = [](auto bits) {
        return sizeof bits == sizeof(Word) ? Word{bits} : (bits | Word{bits} << 8) & 0x00FF00FFU;
      };
      using Lane = std::common_type_t<LaneOf<From>...>;
      const Word result = op_.template on_words<IntegerLike<Lane, kLaneBytes>>(spread(unit)...);
      return static_cast<Unit<To, kCount>>(sizeof(To) == kLaneBytes ? result
                                                                    : result | result >> 8);
    }
  }

  Op op_;
  std::uintptr_t to_ = 0;
  std::uintptr_t from_[sizeof...(From)] = {};
  bool repeats_[sizeof...(From)] = {};
};

// Everything is inlined into it, at -Os too, so that the cursor and the functor's parameters stay
// in registers.
template <class Op, class To, class... From>
__attribute__((flatten)) void map_loop(const MapBlock& block, const void* parameters) {
  PLUCK_ASSERT(block.inner.size > 0 && block.outer.size > 0);
  PLUCK_ASSERT(block.address[0] % lesser(sizeof(To), alignof(std::uint64_t)) == 0);
  Op op{};
  if constexpr (!std::is_null_pointer_v<typename Op::Parameters>) {
    op.given = *static_cast<const typename Op::Parameters*>(parameters);
  }
  MapRows<Op, To, std::index_sequence_for<From...>, From...>(op).run(block);
}

// Makes a loop that copies, or changes the width of integers.
struct Identity : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return x;
  }
};

// See map_loop.h.

#if PLUCK_HAS_VECTORS
// Elements of any width up to that of the lanes.
struct VectorAccess {
  static constexpr std::size_t kBytes = kVectorBytes;

  template <class Lane, class From>
  static Vec<Lane> read(const Byte* from) {
    if constexpr (sizeof(From) == sizeof(Lane)) {
      return vload<Lane>(from);
    } else {
      return vload_widened<Lane, From>(from);
    }
  }

  template <class To, bool kSaturates, class Lane>
  static void write(Byte* to, Vec<Lane> v) {
    if constexpr (sizeof(To) == sizeof(Lane)) {
      vstore(to, v);
    } else if constexpr (kSaturates) {
      vstore_saturated<To>(to, v);
    } else {
      vstore_narrowed<To>(to, v);
    }
  }

  template <class T>
  static void fill(Byte* to, T element) {
    vstore(to, splat(element));
  }
};
#else
struct VectorAccess {
  static constexpr std::size_t kBytes = 0;
};
#endif

template <class Op, class To, class... From>
class MapRows {
 public:
  template <std::size_t... kInput>
  static void run(const MapBlock& block, const Op op, std::index_sequence<kInput...> /*inputs*/) {
    const std::ptrdiff_t to_step = block.inner.step[0];
    const std::ptrdiff_t from_step[] = {block.inner.step[1 + kInput]...};
    const bool is_packed =
        kForm != MapForm::single && to_step == sizeof(To) &&
        ((from_step[kInput] == sizeof(From) || (kMayRepeat && from_step[kInput] == 0)) && ...);
    // A repeated element is read from a group of its copies, so one loop serves all cases.
    [[maybe_unused]] alignas(8) Byte copies[sizeof...(From)][kCopyBytes];

    for (std::ptrdiff_t row = 0; row != block.outer.size; ++row) {
      const auto start = [&](std::size_t operand) {
        return block.address[operand] + to_offset(row * block.outer.step[operand]);
      };
      std::uintptr_t to = start(0);
      std::uintptr_t from[] = {start(1 + kInput)...};
      auto count = static_cast<std::size_t>(block.inner.size);

      if constexpr (kForm != MapForm::single) {
        // Cortex-M0 faults on a word that is not aligned, and its successors may be told to.
        const bool is_aligned =
            kForm != MapForm::word ||
            (to | ((from_step[kInput] != 0 ? from[kInput] : 0) | ...)) % sizeof(Word) == 0;
        if (is_packed && count >= kGroup && is_aligned) {
          ((from[kInput] = repeat_in<From>(copies[kInput], from[kInput], from_step[kInput])), ...);
          const std::uintptr_t end = to + count / kGroup * kGroup * sizeof(To);
          PLUCK_NO_UNROLL
          do {
            group(op, to, from[kInput]...);
            to += kGroup * sizeof(To);
            ((from[kInput] += kGroup * (kMayRepeat ? to_offset(from_step[kInput]) : sizeof(From))),
             ...);
          } while (to != end);
          count %= kGroup;
        }
      }
      PLUCK_NO_UNROLL
      for (; count != 0; --count) {
        single(op, to, from[kInput]...);
        to += to_offset(to_step);
        ((from[kInput] += to_offset(from_step[kInput])), ...);
      }
    }
  }

 private:
  static constexpr std::size_t kLaneBytes = std::max({sizeof(To), sizeof(From)...});
  static constexpr bool kMayRepeat = sizeof...(From) > 1;

  static constexpr MapForm choose_form() {
    const bool has_floats = std::is_floating_point_v<To> || (std::is_floating_point_v<From> || ...);
    if (kPreferSize || kLaneBytes == 8 || Op::kBestForm == MapForm::single) return MapForm::single;
    if (PLUCK_HAS_VECTORS && Op::kBestForm == MapForm::vector &&
        (kHasFloatVectors || !has_floats)) {
      return MapForm::vector;
    }
    return PLUCK_HAS_WORDS && Op::kHasWordForm && kLaneBytes == 1 ? MapForm::word
                                                                  : MapForm::unrolled;
  }
  static constexpr MapForm kForm = choose_form();

  // Named through a parameter, so that a core without vectors never looks for its members.
  using Vectors = std::conditional_t<kForm == MapForm::vector, VectorAccess, void>;
  template <class T>
  using LaneOf = std::conditional_t<std::is_floating_point_v<T>, T, IntegerLike<T, kLaneBytes>>;
  template <class T>
  using Address = std::uintptr_t;

  static std::uintptr_t to_offset(std::ptrdiff_t bytes) {
    return static_cast<std::uintptr_t>(bytes);
  }

  static void single(const Op& op, std::uintptr_t to, Address<From>... from) {
    auto result = op(Scalar<LaneOf<From>>(load_at<From>(from))...);
    if constexpr (Op::kSaturates) {
      result = vmin(vmax(result, std::numeric_limits<To>::min()), std::numeric_limits<To>::max());
    }
    store_at(to, static_cast<To>(result.raw));
  }

  static void group(const Op& op, std::uintptr_t to, Address<From>... from) {
    if constexpr (kForm == MapForm::vector) {
      Vectors::template write<To, Op::kSaturates>(
          pointer_to(to), op(Vectors::template read<LaneOf<From>, From>(pointer_to(from))...));
    } else if constexpr (kForm == MapForm::word) {
      store_at(to, op.on_words(load_at<Word>(from)...));
    } else {
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < kGroup; ++i) {
        single(op, to + i * sizeof(To), (from + i * sizeof(From))...);
      }
    }
  }

  template <class T>
  static std::uintptr_t repeat_in(Byte* copies, std::uintptr_t from, std::ptrdiff_t step) {
    if (!kMayRepeat || step != 0) return from;
    const auto element = load_at<UnsignedOf<sizeof(T)>>(from);
    if constexpr (kForm == MapForm::vector) {
      Vectors::fill(copies, element);
    } else {
      for (std::size_t i = 0; i < kGroup; ++i) store(copies + i * sizeof(T), element);
    }
    return address_of(copies);
  }

  static constexpr std::size_t kCopyBytes =
      kForm == MapForm::vector ? VectorAccess::kBytes : 4 * kLaneBytes;
  static constexpr std::size_t kGroup = kCopyBytes / kLaneBytes;
};

// Everything is inlined into it, at -Os too, so that the functor's parameters stay in registers.
template <class Op, class To, class... From>
__attribute__((flatten)) void map_loop(const MapBlock& block, const void* parameters) {
  PLUCK_ASSERT(block.inner.size > 0 && block.outer.size > 0);
  PLUCK_ASSERT(block.address[0] % lesser(sizeof(To), alignof(std::uint64_t)) == 0);
  Op op{};
  if constexpr (!std::is_null_pointer_v<typename Op::Parameters>) {
    op.given = *static_cast<const typename Op::Parameters*>(parameters);
  }
  MapRows<Op, To, From...>::run(block, op, std::index_sequence_for<From...>());
}

// The finders and counters of hits.h.

#if PLUCK_HIT_VECTORS
#include "kernels/masking/loops/hit_bits.isa.h"

template <class T>
struct NonzeroLanes {
  Vec<T> magnitude;

  PLUCK_ALWAYS_INLINE Vec<T> operator()(const Byte* at) const {
    return sizeof(T) == 1 ? vload<T>(at) : vload<T>(at) & magnitude;
  }
};

// Also reads the element before `at`.
template <class Keys, class T = typename Keys::Bits>
struct RunStartLanes {
  Keys keys;

  // Gives equal elements equal bits.
  PLUCK_ALWAYS_INLINE Vec<T> canonical(Vec<T> v) const {
    if constexpr (std::is_same_v<Keys, BoolKeys>) {
      return vmin(v, splat<T>(1));
    } else if constexpr (std::is_same_v<Keys, FloatKeys<T>>) {
      using Signed = std::make_signed_t<T>;
      const Vec<T> magnitude = v & splat(static_cast<T>(~kSignBit<T>));
      const Mask<Signed> is_nan =
          vgreater(vcast<Signed>(magnitude), vcast<Signed>(splat(keys.infinity)));
      const Vec<T> number = vselect(vequal(magnitude, splat<T>(0)), magnitude, v);
      return vcast<T>(vselect(is_nan, splat<Signed>(-1), vcast<Signed>(number)));
    } else {
      return v;
    }
  }

  PLUCK_ALWAYS_INLINE Vec<T> operator()(const Byte* at) const {
    return canonical(vload<T>(at)) ^ canonical(vload<T>(at - sizeof(T)));
  }
};
#endif

template <class T>
PLUCK_NOINLINE std::ptrdiff_t find_nonzero(HitCursor& cursor, std::ptrdiff_t length,
                                           unsigned position) {
  const T magnitude = magnitude_bits<T>(cursor.dtype);
  if constexpr (sizeof(T) < 8) {
#if PLUCK_HIT_VECTORS
    if (cursor.step == sizeof(T) && length >= kBlockLength) {
      return find_in_blocks<T>(cursor, cursor.at, length, position,
                               NonzeroLanes<T>{splat(magnitude)});
    }
#elif PLUCK_HIT_WORDS
    if (cursor.step == sizeof(T)) {
      return find_in_words<T>(cursor, length, position);
    }
#endif
  }
  return find_one_by_one<T>(cursor, length, position,
                            [magnitude](T bits) { return (bits & magnitude) != 0; });
}

template <class T>
PLUCK_NOINLINE std::ptrdiff_t count_nonzero(HitCursor& cursor, std::ptrdiff_t length) {
  const T magnitude = magnitude_bits<T>(cursor.dtype);
  const Byte* at = cursor.at;
  const std::ptrdiff_t step = cursor.step;
  if (step == 0) return (load<T>(at) & magnitude) != 0 ? length : 0;
  std::ptrdiff_t hits = 0;
  if constexpr (sizeof(T) < 8) {
#if PLUCK_HIT_VECTORS
    if (step == sizeof(T)) {
      hits = count_in_vectors<T>(at, length, NonzeroLanes<T>{splat(magnitude)});
    }
#elif PLUCK_HIT_WORDS
    if (step == sizeof(T)) hits = count_in_words<T>(at, length, magnitude);
#endif
  }
  return hits + count_one_by_one<T>(at, step, length,
                                    [magnitude](T bits) { return (bits & magnitude) != 0; });
}

template <class Keys, class T = typename Keys::Bits>
PLUCK_NOINLINE std::ptrdiff_t find_run_starts(HitCursor& cursor, std::ptrdiff_t length,
                                              unsigned position) {
  const RunStart<Keys> starts_run(cursor);
  std::ptrdiff_t done = 0;
#if PLUCK_HIT_VECTORS
  if constexpr (sizeof(T) < 8) {
    // The first element's neighbour may lie anywhere.
    if (cursor.step == sizeof(T) && length > kBlockLength) {
      done = find_one_by_one<T>(cursor, 1, position, starts_run);
      if (cursor.list_end < cursor.list_full) {
        done += find_in_blocks<T>(cursor, cursor.at + sizeof(T), length - 1, position + 1,
                                  RunStartLanes<Keys>{starts_run.keys});
      }
    }
  }
#elif PLUCK_HIT_WORDS
  if constexpr (sizeof(T) < 4) {
    if (cursor.step == sizeof(T)) {
      done = find_changes_in_words<T>(cursor, length, position, starts_run);
    }
  }
#endif
  if (done == 0) done = find_one_by_one<T>(cursor, length, position, starts_run);
  cursor.previous = cursor.at + (done - 1) * cursor.step;
  return done;
}

template <class Keys, class T = typename Keys::Bits>
PLUCK_NOINLINE std::ptrdiff_t count_run_starts(HitCursor& cursor, std::ptrdiff_t length) {
  RunStart<Keys> starts_run(cursor);
  const Byte* at = cursor.at;
  const std::ptrdiff_t step = cursor.step;
  cursor.previous = at + (length - 1) * step;
  std::ptrdiff_t hits = starts_run(load<T>(at)) ? 1 : 0;
  if (step == 0 || --length == 0) return hits;
  at += step;
#if PLUCK_HIT_VECTORS
  if constexpr (sizeof(T) < 8) {
    if (step == sizeof(T)) {
      hits += count_in_vectors<T>(at, length, RunStartLanes<Keys>{starts_run.keys});
      starts_run.last = load<T>(at - step);
    }
  }
#elif PLUCK_HIT_WORDS
  if constexpr (sizeof(T) < 4) {
    if (step == sizeof(T)) {
      for_changes_of_line<T>(
          at, at + length * step, 0, starts_run,
          [&](unsigned /*position*/) PLUCK_INLINE_LAMBDA { ++hits; }, [] { return false; });
      return hits;
    }
  }
#endif
  return hits + count_one_by_one<T>(at, step, length, starts_run);
}

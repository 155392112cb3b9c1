// SPDX-License-Identifier: Apache-2.0
// Joining a few planes into dense pixels, and splitting them again. A channel shuffle is a join.

template <class T>
#if PLUCK_HAS_VECTORS
inline constexpr std::size_t kPixels = kLanes<T>;
#else
inline constexpr std::size_t kPixels = 2;
#endif

// Moves kPixels pixels, and both addresses past them. Each plane is at its offset from the first.
template <class T, std::size_t kCount, bool kJoin>
PLUCK_ALWAYS_INLINE void move_pixels(std::uintptr_t& pixels, std::uintptr_t& planes,
                                     const std::size_t* offsets) {
#if PLUCK_HAS_VECTORS
  Channels<T, kCount> channels;
  if constexpr (!kJoin) channels = vload_interleaved<T, kCount>(pointer_to(pixels));
  PLUCK_UNROLL(4)
  for (std::size_t c = 0; c < kCount; ++c) {
    if constexpr (kJoin) channels.of[c] = vload<T>(pointer_to(planes + offsets[c]));
    if constexpr (!kJoin) vstore(pointer_to(planes + offsets[c]), channels.of[c]);
  }
  if constexpr (kJoin) vstore_interleaved(pointer_to(pixels), channels);
  keep_in_register(pixels += kCount * kVectorBytes);
  keep_in_register(planes += kVectorBytes);
#else
  PLUCK_UNROLL(8)
  for (std::size_t i = 0; i < 2 * kCount; ++i) {
    // Channel 0 comes last, so that its accesses can move the addresses.
    const std::size_t c = kCount - 1 - i % kCount;
    const std::uintptr_t packed = pixels + c * sizeof(T), planar = planes + offsets[c];
    store_at(kJoin ? packed : planar, load_at<T>(kJoin ? planar : packed));
    if (c == 0) keep_in_register(pixels += kCount * sizeof(T));
    if (c == 0) keep_in_register(planes += sizeof(T));
  }
#endif
}

// The last turn of each layer moves back to fit.
template <class T, std::size_t kCount, bool kJoin>
void convert_channels(Byte* to, const Byte* from, const CopyBlock& block) {
  const auto step = static_cast<std::size_t>(kJoin ? block.inner.from_step : block.outer.to_step);
  std::size_t offsets[] = {0, step, 2 * step, 3 * step};
  // Or GCC works each plane's address out from the one before.
  keep_in_register(offsets[2]), keep_in_register(offsets[3]);
  const auto length = static_cast<std::size_t>(kJoin ? block.outer.size : block.inner.size);
  const std::size_t back = (0 - length) % kPixels<T> * sizeof(T);
  const CopyAxis layers = block.layers;
  for (std::ptrdiff_t layer = 0; layer != layers.size; ++layer) {
    std::uintptr_t out = address_of(to + layer * layers.to_step);
    std::uintptr_t in = address_of(from + layer * layers.from_step);
    std::uintptr_t &pixels = kJoin ? out : in, &planes = kJoin ? in : out;
    std::size_t turns = length / kPixels<T>;
    do move_pixels<T, kCount, kJoin>(pixels, planes, offsets);
    while (--turns != 0);
    if (back != 0) move_pixels<T, kCount, kJoin>(pixels -= back * kCount, planes -= back, offsets);
  }
}

template <class T, bool kJoin>
CopyLoop loop_for(std::ptrdiff_t channels, std::ptrdiff_t pixels, std::ptrdiff_t pixel_step) {
  static constexpr CopyLoop kLoops[] = {
      convert_channels<T, 2, kJoin>, convert_channels<T, 3, kJoin>, convert_channels<T, 4, kJoin>};
  const bool suits = channels >= 2 && channels <= 4 && pixels >= std::ptrdiff_t{kPixels<T>} &&
                     pixel_step == channels * std::ptrdiff_t{sizeof(T)};
  return suits ? kLoops[channels - 2] : nullptr;
}

template <class T>
CopyLoop pixel_loop(const CopyBlock& block) {
  const CopyAxis &inner = block.inner, &outer = block.outer;
  return inner.size <= outer.size ? loop_for<T, true>(inner.size, outer.size, outer.to_step)
                                  : loop_for<T, false>(outer.size, inner.size, inner.from_step);
}

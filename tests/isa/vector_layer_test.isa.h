// SPDX-License-Identifier: Apache-2.0
// The part of vector_layer_test.cpp that is compiled for each instruction set.

template <class T, class From>
void check_widening() {
  const std::vector<From> narrow = samples<From>();
  std::vector<T> wide(kCount);
  for (std::size_t i = 0; i < kCount; i += kLanes<T>) {
    vstore(&wide[i], vload_widened<T, From>(&narrow[i]));
  }
  CHECK(wide == std::vector<T>(narrow.begin(), narrow.end()));
}

template <class To, class T>
void check_narrowing() {
  const std::vector<T> wide = samples<T>();
  std::vector<To> low(kCount);
  std::vector<To> saturated(kCount);
  // Backwards, so that a store of too many bytes spoils a result.
  for (std::size_t i = kCount; i != 0;) {
    i -= kLanes<T>;
    vstore_narrowed<To>(&low[i], vload<T>(&wide[i]));
    vstore_saturated<To>(&saturated[i], vload<T>(&wide[i]));
  }
  CHECK(low == std::vector<To>(wide.begin(), wide.end()));
  CHECK(saturated == each<To>(wide, clamped<To>));
}

template <class T, std::size_t kChannels>
void check_channels() {
  const std::vector<T> pixels = samples<T>();
  std::vector<T> again;
  std::vector<T> stored(pixels.size());
  for (std::size_t i = 0; i < kCount; i += kChannels * kLanes<T>) {
    const Channels<T, kChannels> channels = vload_interleaved<T, kChannels>(&pixels[i]);
    vstore_interleaved(&stored[i], channels);
    for (int lane = 0; lane < kLanes<T>; ++lane) {
      for (const Vec<T>& channel : channels.of) again.push_back(channel.raw[lane]);
    }
  }
  CHECK(again == pixels);
  CHECK(stored == pixels);
}

template <class T>
void check_channels() {
  check_channels<T, 2>();
  check_channels<T, 3>();
  check_channels<T, 4>();
}

void check_products_and_sums() {
  const std::vector<int32_t> a = samples<int32_t>();
  std::vector<int32_t> products(kCount);
  std::vector<int32_t> expected(kCount);
  for (const std::size_t turn : {0U, 1U, 5U, 36U, 101U}) {
    std::vector<int32_t> b = a;
    std::rotate(b.begin(), b.begin() + static_cast<std::ptrdiff_t>(turn), b.end());
    for (std::size_t i = 0; i < kCount; i += kLanes<int32_t>) {
      vstore(&products[i], vmultiply_high(vload<int32_t>(&a[i]), vload<int32_t>(&b[i])));
    }
    for (std::size_t i = 0; i < kCount; ++i) expected[i] = high_product(a[i], b[i]);
    CHECK(products == expected);
  }

  uint32_t by_vectors = 0;
  uint32_t by_elements = 0;
  for (std::size_t i = 0; i < kCount; i += kLanes<int32_t>) {
    by_vectors += static_cast<uint32_t>(reduce_sum(vload<int32_t>(&a[i])));
  }
  for (const int32_t value : a) by_elements += static_cast<uint32_t>(value);
  CHECK(by_vectors == by_elements);
}

template <class Float, class Integer = IntegerLike<Float, sizeof(Float)>>
void check_floats() {
  const std::vector<Float> values = float_samples();
  std::vector<Integer> toward_zero(kCount);
  std::vector<Integer> to_nearest(kCount);
  for (std::size_t i = 0; i < kCount; i += kLanes<Float>) {
    vstore(&toward_zero[i], vtruncate(vload<Float>(&values[i])));
    vstore(&to_nearest[i], vround(vload<Float>(&values[i])));
  }
  CHECK(toward_zero == each<Integer>(values, truncated));
  CHECK(to_nearest == each<Integer>(values, nearest));

  const Vec<Float> counts = vfloat(iota<Integer>());
  const Float lanes = kLanes<Float>;
  CHECK(reduce_sum(counts * 2.0F + 1.0F) == lanes * lanes);
  CHECK(reduce_sum(counts * counts - counts) == lanes * (lanes - 1) * (lanes - 2) / 3);
  CHECK(std::signbit(splat(-Float()).raw[1]));
}

template <class Float>
void check_vectors() {
  check_widening<int16_t, int8_t>();
  check_widening<uint16_t, uint8_t>();
  check_widening<int32_t, int8_t>();
  check_widening<uint32_t, uint8_t>();
  check_widening<int32_t, int16_t>();
  check_widening<uint32_t, uint16_t>();
  check_narrowing<int8_t, int16_t>();
  check_narrowing<uint8_t, int16_t>();
  check_narrowing<int8_t, int32_t>();
  check_narrowing<uint8_t, int32_t>();
  check_narrowing<int16_t, int32_t>();
  check_narrowing<uint16_t, int32_t>();
  check_channels<uint8_t>();
  check_channels<int16_t>();
  check_channels<int32_t>();
  check_products_and_sums();
  if constexpr (kHasFloatVectors) check_floats<Float>();
}

// SPDX-License-Identifier: Apache-2.0
// The conversions, shuffles and sorts for which XNNPACK or Highway has a kernel of its own.
#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>

#include "tests/bench/native/rivals.h"

namespace pluck::bench {
namespace {

constexpr Quantization kPixels{1 / 127.5F, -1};

template <std::size_t kCount>
void add_conversions() {
  const std::string size = test::to_text(kCount);
  Workload& to = add_beside("XNNPACK", "quantize", "xnnpack-" + size, [](Arguments& a) {
    const auto create = [](xnn_operator_t* op) {
      return xnn_create_convert_nc_f32_qs8(kCount, kCount, kCount, kPixels.scale,
                                           kPixels.zero_point, INT8_MIN, INT8_MAX, 0, op);
    };
    run_operator<float, int8_t>(a, 1, create, xnn_setup_convert_nc_f32_qs8);
  });
  set_quantization(to.values(Type::f32, {kCount}).output(Type::i8), kPixels);
  to.calling([](Arguments& a) { quantize_out(a.ctx, a.in[0], kPixels, a.out[0]); });
  // It multiplies by the reciprocal, which rounds some values the other way.
  to.library_tolerance = 1;

  Workload& from = add_beside("XNNPACK", "dequantize", "xnnpack-" + size, [](Arguments& a) {
    const auto create = [](xnn_operator_t* op) {
      return xnn_create_convert_nc_qs8_f32(kCount, kCount, kCount, kPixels.scale,
                                           kPixels.zero_point, 0, op);
    };
    run_operator<int8_t, float>(a, 1, create, xnn_setup_convert_nc_qs8_f32);
  });
  set_quantization(from.values(Type::i8, {kCount}).output(Type::f32), kPixels);
  from.calling([](Arguments& a) { dequantize_out(a.ctx, a.in[0], kPixels, a.out[0]); });
}

template <std::size_t kRows, std::size_t kLength>
void add_softmax() {
  Workload& row =
      add_beside("XNNPACK", "softmax", "xnnpack-" + test::to_text(kLength), [](Arguments& a) {
        const auto create = [](xnn_operator_t* op) {
          return xnn_create_softmax_nc_f32(kLength, kLength, kLength, 0, op);
        };
        run_operator<float, float>(a, kRows, create, xnn_setup_softmax_nc_f32);
      });
  row.values(Type::f32, {kRows, kLength}).output(Type::f32).has_rounding_rival = true;
  row.calling([](Arguments& a) { softmax_out(a.ctx, a.in[0], {}, a.out[0]); });
}

template <class T, std::size_t kGroups, std::size_t kEach>
void add_channel_shuffle() {
  constexpr std::size_t kPixelCount = 784, kChannels = kGroups * kEach;
  const std::string name =
      "xnnpack-shuffle-" + test::to_text(kGroups) + test::name_of(type_of<T>());
  Workload& row = add_beside("XNNPACK", "transpose", name, [](Arguments& a) {
    const auto create = [](xnn_operator_t* op) {
      return (sizeof(T) == 1
                  ? xnn_create_channel_shuffle_nc_x8
                  : xnn_create_channel_shuffle_nc_x32)(kGroups, kEach, kChannels, kChannels, 0, op);
    };
    run_operator<T, T>(
        a, kPixelCount, create,
        sizeof(T) == 1 ? xnn_setup_channel_shuffle_nc_x8 : xnn_setup_channel_shuffle_nc_x32);
  });
  row.values(type_of<T>(), {kPixelCount, kGroups, kEach}).set("perm", "0,2,1").output(type_of<T>());
  row.calling([](Arguments& a) { transpose_out(a.ctx, a.in[0], {0, 2, 1}, a.out[0]); });
}

// vqsort works in place, so its time includes a copy. It is not stable, and takes no NaN.
template <class T>
void add_sort(Int count) {
  const std::string name = "vqsort-" + test::to_text(count) + test::name_of(type_of<T>());
  Workload& row = add_beside("vqsort", "sort", name, [](Arguments& a) {
    static const hwy::Sorter sorter;
    const auto length = static_cast<std::size_t>(a.in[0].count());
    T* const values = static_cast<T*>(a.buffers[1]);
    std::copy_n(a.in[0].data_as<T>(), length, values);
    sorter(values, length, hwy::SortAscending());
  });
  row.values(type_of<T>(), {count}).output(type_of<T>()).no_output();
  row.scratch([](Arguments& a) { return sort_scratch(a.in[0], Want::values).best; });
  row.calling([](Arguments& a) { sort_out(a.ctx, a.in[0], a.out[0], none); });
}

PLUCK_WORKLOADS(libraries) {
  add_conversions<4096>();
  add_conversions<150528>();
  add_softmax<64, 128>();
  add_softmax<1, 1000>();
  add_softmax<1, 32000>();
  add_channel_shuffle<int8_t, 2, 58>();
  add_channel_shuffle<int8_t, 3, 80>();
  add_channel_shuffle<int8_t, 4, 68>();
  add_channel_shuffle<float, 2, 58>();
  add_sort<float>(1000);
  add_sort<float>(100000);
  add_sort<int16_t>(1000);
}

}  // namespace
}  // namespace pluck::bench

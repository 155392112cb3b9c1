// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

#ifdef PLUCK_BENCH_CMSIS
extern "C" void arm_max_q7(const std::int8_t*, std::uint32_t, std::int8_t*, std::uint32_t*);
extern "C" void arm_max_f32(const float*, std::uint32_t, float*, std::uint32_t*);
#endif

namespace pluck::bench {
namespace {

void argmax(Arguments& a) { argmax_out(a.ctx, a.in[0], a.number[0], a.out[0]); }
void argmin(Arguments& a) { argmin_out(a.ctx, a.in[0], a.number[0], a.out[0]); }
void max(Arguments& a) { max_out(a.ctx, a.in[0], a.number[0], a.out[0], a.out[1]); }
void min(Arguments& a) { min_out(a.ctx, a.in[0], a.number[0], a.out[0], a.out[1]); }
void argmax_last(Arguments& a) {
  argmax_out(a.ctx, a.in[0], a.number[0], a.out[0], ExtremeOptions().set_select_last(true));
}

template <class T>
Index position_of_max(const T* data, std::ptrdiff_t count, std::ptrdiff_t step) {
  T best = data[0];
  Index position = 0;
  for (Index i = 1; i < count; ++i) {
    if (data[i * step] > best) best = data[i * step], position = i;
  }
  return position;
}

template <class T>
void plain_rows(Arguments& a) {
  const std::ptrdiff_t length = a.in[0].size(-1);
  const T* row = a.in[0].data_as<T>();
  Index* out = a.out[0].data_as<Index>();
  for (const T* end = row + a.in[0].count(); row != end; row += length) {
    *out++ = position_of_max(row, length, 1);
  }
}

void plain_planes(Arguments& a) {
  const std::ptrdiff_t planes = a.in[0].size(1), area = a.in[0].stride(1);
  const float* data = a.in[0].data_as<float>();
  Index* out = a.out[0].data_as<Index>();
  for (std::ptrdiff_t i = 0; i < area; ++i) out[i] = position_of_max(data + i, planes, area);
}

#ifdef PLUCK_BENCH_CMSIS
template <class T, void (*kMax)(const T*, std::uint32_t, T*, std::uint32_t*)>
void cmsis_rows(Arguments& a) {
  const auto length = static_cast<std::uint32_t>(a.in[0].size(-1));
  const T* row = a.in[0].data_as<T>();
  auto* out = static_cast<std::uint32_t*>(a.out[0].data());
  T best;
  for (const T* end = row + a.in[0].count(); row != end; row += length) {
    kMax(row, length, &best, out++);
  }
}
constexpr Function kCmsisI8 = cmsis_rows<std::int8_t, arm_max_q7>;
constexpr Function kCmsisF32 = cmsis_rows<float, arm_max_f32>;
#else
constexpr Function kCmsisI8 = nullptr, kCmsisF32 = nullptr;
#endif

void make_ascending(Array& data) {
  for (Int i = 0, count = data.count(); i < count; ++i) {
    data.set(i, test::from_real(data.type, static_cast<double>(i)));
  }
}

Workload& add_argmax(const char* name, Type type, const Ints& shape, int axis) {
  return add(name, "argmax", argmax).values(type, shape).set("axis", axis).output(kIndex);
}

// What any search should do about as fast.
void add_variants(const Workload& base) {
  base.neighbour("unaligned").layout(0, Layout::unaligned);
  base.neighbour("select_last").calling(argmax_last).set("select_last", 1);
  base.neighbour("argmin").calling(argmin).call.kernel = "argmin";
}

void add_class_scores() {
  if (kFirmware) {
    auto& bytes = add_argmax("argmax_i8_classes", Type::i8, {1, 1001}, 1);
    add_variants(bytes.plain(plain_rows<std::int8_t>).cmsis(kCmsisI8));
    bytes.neighbour("u8").type(0, Type::u8);
    bytes.neighbour("i16").type(0, Type::i16);
    bytes.neighbour("odd").shape(0, {3, 333});
  }
  auto& floats = add_argmax(kFirmware ? "argmax_f32_classes" : "argmax_f32_vocab", Type::f32,
                            {1, amount(1000, 128256)}, 1);
  add_variants(floats.plain(plain_rows<float>).cmsis(kCmsisF32));
  floats.neighbour("f16").type(0, Type::f16);
  floats.neighbour("bf16").type(0, Type::bf16);
  floats.neighbour("i32").type(0, Type::i32);
  floats.neighbour("ascending").edit(0, make_ascending);
  floats.neighbour("max").calling(max).output_type(0, Type::f32).output(kIndex).call.kernel = "max";
  floats.neighbour("min").calling(min).output_type(0, Type::f32).output(kIndex).call.kernel = "min";
}

void add_label_maps() {
  const Int side = amount(32, 256);
  auto& nhwc = add_argmax("argmax_i8_nhwc", Type::i8, {1, side, side, 21}, 3);
  add_variants(nhwc.plain(plain_rows<std::int8_t>).cmsis(kCmsisI8));
  nhwc.neighbour("u8").type(0, Type::u8);
  nhwc.neighbour("i16").type(0, Type::i16);
  nhwc.neighbour("f32").type(0, Type::f32);
  nhwc.neighbour("2_classes").shape(0, {1, side, side, 2});
  nhwc.neighbour("5_classes").shape(0, {1, side - 1, side + 1, 5});
  nhwc.neighbour("80_classes").shape(0, {1, side / 2, side / 2, 80});
  nhwc.neighbour("u8_labels").output_type(0, Type::u8);
  nhwc.neighbour("sliced").layout(0, Layout::sliced);

  auto& nchw = add_argmax("argmax_f32_nchw", Type::f32, {1, 21, side, side}, 1);
  add_variants(nchw.plain(plain_planes));
  nchw.neighbour("i8").type(0, Type::i8);
  nchw.neighbour("f16").type(0, Type::f16);
  nchw.neighbour("3_classes").shape(0, {1, 3, side - 1, side + 1});
  nchw.neighbour("u8_labels").output_type(0, Type::u8);
  nchw.neighbour("sliced").layout(0, Layout::sliced);
}

PLUCK_WORKLOADS(extremes) {
  add_class_scores();
  add_label_maps();
}

}  // namespace
}  // namespace pluck::bench

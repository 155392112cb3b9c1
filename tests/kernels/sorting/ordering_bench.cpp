// SPDX-License-Identifier: Apache-2.0
#include <algorithm>

#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

void topk(Arguments& a) { topk_out(a.ctx, a.in[0], a.number[0], a.out[0], a.out[1]); }
void topk_least(Arguments& a) {
  topk_out(a.ctx, a.in[0], a.number[0], a.out[0], a.out[1], TopkOptions().set_largest(false));
}
void topk_columns(Arguments& a) {
  topk_out(a.ctx, a.in[0], a.number[0], a.out[0], a.out[1], TopkOptions().set_axis(0));
}
void topk_indices(Arguments& a) { topk_out(a.ctx, a.in[0], a.number[0], none, a.out[1]); }
// Every element passes the threshold, which is the worst case.
void topk_above(Arguments& a) {
  topk_above_out(a.ctx, a.in[0], a.number[0], -1, a.out[0], a.out[1]);
}
void sort(Arguments& a) { sort_out(a.ctx, a.in[0], a.out[0], a.out[1]); }
void kthvalue(Arguments& a) { kthvalue_out(a.ctx, a.in[0], a.number[0], a.out[0], a.out[1]); }
void unique(Arguments& a) {
  unique_out(a.ctx, a.in[0], all_axes, a.out[0], a.out[1], a.out[2], a.out[3]);
}
void nms(Arguments& a) {
  nms_out(a.ctx, a.in[0], a.in[1], a.in[2], 0.5, a.out[0],
          NmsOptions().set_max_output(a.number[0]));
}

std::size_t no_scratch(Arguments& /*unused*/) { return 0; }
std::size_t best_for_sort(Arguments& a) { return sort_scratch(a.in[0]).best; }
std::size_t best_for_unique(Arguments& a) { return unique_scratch(a.in[0], all_axes).best; }
std::size_t least_for_unique(Arguments& a) { return unique_scratch(a.in[0], all_axes).least; }
std::size_t least_for_nms(Arguments& a) {
  return nms_scratch(a.in[0], a.in[1], a.in[2], 0.5, NmsOptions().set_max_output(a.number[0]))
      .least;
}

// An insertion list, as firmware would write it for one row without NaN.
template <class T>
void plain_topk(Arguments& a) {
  const std::ptrdiff_t n = a.in[0].size(-1), k = a.number[0];
  const T* row = a.in[0].data_as<T>();
  T* values = a.out[0].data_as<T>();
  Index* indices = a.out[1].data_as<Index>();
  for (const T* const end = row + a.in[0].count(); row != end;
       row += n, values += k, indices += k) {
    for (std::ptrdiff_t i = 0; i < n; ++i) {
      if (i >= k && !(row[i] > values[k - 1])) continue;
      std::ptrdiff_t slot = std::min(i, k - 1);
      for (; slot > 0 && row[i] > values[slot - 1]; --slot) {
        values[slot] = values[slot - 1];
        indices[slot] = indices[slot - 1];
      }
      values[slot] = row[i];
      indices[slot] = static_cast<Index>(i);
    }
  }
}

// Sets element i of n to `shape(i / n)`.
template <double (*kShape)(double)>
void draw(Array& data) {
  const Int n = data.count();
  for (Int i = 0; i < n; ++i) {
    data.set(i,
             test::from_real(data.type, kShape(static_cast<double>(i) / static_cast<double>(n))));
  }
}
double rising(double x) { return x; }
double falling(double x) { return 1 - x; }
double level(double /*x*/) { return 1; }
double organ_pipe(double x) { return 2 * std::min(x, 1 - x); }

// Rises, except where a top-k's sample and most of its vector lanes look.
void hide_a_rise(Array& data) {
  const Int n = data.count();
  for (Int i = 0; i < n; ++i) {
    const bool is_seen = (n - 1 - i) % 15 == 0 || (n - 1 - i) % 31 == 0 || (n - 1 - i) % 63 == 0 ||
                         (n - 1 - i) % 127 == 0 || (!test::is_float(data.type) && i % 2 == 0);
    const Int level = is_seen ? 0 : i;
    data.set(i, test::is_float(data.type) ? test::from_real(data.type, static_cast<double>(level))
                                          : static_cast<test::Bits>(level * 250 / n - 125));
  }
}

void make_negative(Array& data) {
  for (Int i = 0; i < data.count(); ++i) data.set(i, test::from_real(data.type, data.real(i) - 1));
}

// A bad case for `nms`: 99 boxes are apart, and all the others repeat them, so the
// search never ends early, and each box is compared with half of those that stay.
void crowd_boxes(Array& boxes) {
  for (Int i = 0; i < boxes.count(); ++i) {
    const double left = 2 * static_cast<double>(i / 4 % 99);
    const double corners[] = {left, 0, left + 1, 1};
    boxes.set(i, test::from_real(boxes.type, corners[i % 4]));
  }
}

Workload& add_ranked(const std::string& name, const char* kernel, Function function, Type type,
                     const Ints& shape) {
  return add(name, kernel, function).values(type, shape).output(type).output(kIndex);
}

Workload& add_topk(const char* name, Type type, Int rows, Int n, Int k) {
  auto& base = add_ranked(name, "topk", topk, type, {rows, n}).set("k", k);
  base.neighbour("odd").shape(0, {rows, n - 3}).set("k", k + 1);
  base.neighbour("unaligned").layout(0, Layout::unaligned);
  base.neighbour("stepped").layout(0, Layout::stepped);
  base.neighbour("least").calling(topk_least).set("largest", 0);
  base.neighbour("indices_only").calling(topk_indices).call.outputs[0].given = false;
  base.neighbour("i16_indices").output_type(1, kFirmware ? Type::i16 : Type::i32);
  if (kFirmware) base.neighbour("i64_indices").output_type(1, kOtherIndex);
  return base;
}

// The time bounds: each kernel at n and 10n, on the inputs that defeat careless algorithms.
template <class Add>
void add_growth(const std::string& name, std::size_t ordered_input, Add add_sized) {
  for (const Int n : {amount(400, 4000), amount(4000, 40000)}) {
    Workload& base = add_sized(name + "_" + std::to_string(n), n);
    base.neighbour("sorted").edit(ordered_input, draw<rising>);
    base.neighbour("reversed").edit(ordered_input, draw<falling>);
    base.neighbour("constant").edit(ordered_input, draw<level>);
    base.neighbour("organ_pipe").edit(ordered_input, draw<organ_pipe>);
  }
}

void add_growth_rows() {
  using Name = const std::string&;
  add_growth("growth_topk", 0, [](Name name, Int n) -> Workload& {
    Workload& base = add_ranked(name, "topk", topk, Type::f32, {n}).set("k", 10);
    base.neighbour("hidden_rise").edit(0, hide_a_rise);
    base.neighbour("i8").data_type(Type::i8);
    base.neighbour("i8_hidden_rise").data_type(Type::i8).edit(0, hide_a_rise);
    return base;
  });
  add_growth("growth_topk_above", 0, [](Name name, Int n) -> Workload& {
    Workload& base = add_ranked(name, "topk_above", topk_above, Type::f32, {n})
                         .set("k", 10)
                         .set("threshold", "-1.0");
    base.neighbour("hidden_rise").edit(0, hide_a_rise);
    return base;
  });
  add_growth("growth_sort", 0, [](Name name, Int n) -> Workload& {
    return add_ranked(name, "sort", sort, Type::f32, {n}).scratch(best_for_sort);
  });
  add_growth("growth_sort_no_scratch", 0, [](Name name, Int n) -> Workload& {
    return add_ranked(name, "sort", sort, Type::f32, {n});
  });
  add_growth("growth_kthvalue", 0, [](Name name, Int n) -> Workload& {
    return add_ranked(name, "kthvalue", kthvalue, Type::f32, {n}).set("k", n / 2);
  });
  const auto add_unique = [](Name name, Int n) -> Workload& {
    return add_ranked(name, "unique", unique, Type::f32, {n}).output(kIndex).output(kIndex);
  };
  add_growth("growth_unique", 0, [&](Name name, Int n) -> Workload& {
    return add_unique(name, n).scratch(best_for_unique);
  });
  add_growth("growth_unique_least_scratch", 0, [&](Name name, Int n) -> Workload& {
    return add_unique(name, n).scratch(least_for_unique);
  });
  add_growth("growth_nms", 1, [](Name name, Int n) -> Workload& {
    return add(name, "nms", nms)
        .values(Type::f32, {n, 4})
        .edit(0, crowd_boxes)
        .values(Type::f32, {n})
        .indices({n}, 1)
        .set("max_output", 100)
        .set("iou_threshold", "0.5")
        .output(kIndex)
        .scratch(least_for_nms);
  });
}

PLUCK_WORKLOADS(ordering) {
  auto& floats = kFirmware ? add_topk("topk_f32_40", Type::f32, 1, 4096, 40)
                           : add_topk("topk_f32_vocab", Type::f32, 1, 128256, 50);
  floats.plain(plain_topk<float>);
  floats.neighbour("negative").edit(0, make_negative);
  floats.neighbour("f16").data_type(Type::f16);
  floats.neighbour("i32").data_type(Type::i32);

  if (kFirmware) {
    auto& bytes = add_topk("topk_i8_5", Type::i8, 1, 1001, 5).plain(plain_topk<std::int8_t>);
    bytes.neighbour("u8").data_type(Type::u8);
    bytes.neighbour("i16").data_type(Type::i16);
    bytes.neighbour("rows").shape(0, {4, 250});
  } else {
    auto& rows = add_topk("topk_f32_rows", Type::f32, 1024, 64, 4).plain(plain_topk<float>);
    rows.neighbour("k8").set("k", 8);
    rows.neighbour("k12").set("k", 12);
    rows.neighbour("short").shape(0, {8192, 8}).set("k", 2);
    rows.neighbour("long").shape(0, {64, 1024});
    rows.neighbour("columns").shape(0, {64, 1024}).calling(topk_columns).set("axis", 0);
    rows.neighbour("f16").data_type(Type::f16);
    rows.neighbour("i8").data_type(Type::i8);
    rows.neighbour("f64").data_type(Type::f64);
  }

  const Int n = amount(1024, 65536);
  auto& sorted = add_ranked("sort_f32", "sort", sort, Type::f32, {n}).scratch(best_for_sort);
  sorted.neighbour("no_scratch").scratch(no_scratch);
  sorted.neighbour("in_place").in_place();
  sorted.neighbour("rows").shape(0, {n / 64, 64});
  sorted.neighbour("short_rows").shape(0, {n / 8, 8});
  sorted.neighbour("i8").data_type(Type::i8);
  sorted.neighbour("f16").data_type(Type::f16);
  sorted.neighbour("f64").data_type(Type::f64);

  add_growth_rows();
}

}  // namespace
}  // namespace pluck::bench

// SPDX-License-Identifier: Apache-2.0
#include <algorithm>

#include "tests/reference/model.h"
#include "tests/reference/slices.h"
#include "tests/reference/stable_order.h"

namespace pluck::test {
namespace {

void evaluate_unique(Evaluation& e) {
  const Slices slices(e, e.has("axis"));
  const Int n = slices.lines.length;
  Ints first_equal(to_size(n));
  Ints firsts;
  for (const Int i : stable_order(n, [&](Int a, Int b) { return slices.compare_slices(a, b); })) {
    if (firsts.empty() || slices.compare_slices(firsts.back(), i) != 0) firsts.push_back(i);
    first_equal[to_size(i)] = firsts.back();
  }
  if (!e.flag("sorted", true)) std::sort(firsts.data(), firsts.data() + firsts.size());
  Ints place(to_size(n));
  for (Int i = 0; i < length_of(firsts); ++i) place[to_size(firsts[to_size(i)])] = i;
  Ints inverse;
  Ints counts(firsts.size());
  for (const Int first : first_equal) {
    inverse.push_back(place[to_size(first)]);
    ++counts[to_size(inverse.back())];
  }
  require(e.wants(0), kInvalidArgument);
  slices.write(e, firsts);
  write_indices(e, 1, firsts, n - 1);
  write_indices(e, 2, inverse, n - 1);
  write_indices(e, 3, counts, n);
}

void generate_unique(Generator& g) {
  const Array data = any_data(g);
  const Int length = g.random.one_in(2) ? data.count() : length_along_axis(g, data, data.count());
  g.flags({"sorted"});
  g.output(data.type);
  g.index_output(length - 1, g.random.one_in(2));
  g.index_output(length - 1, g.random.one_in(2));
  g.index_output(length, g.random.one_in(2));
}

PLUCK_MODEL(unique)
    .may_be_serial()
    .sized_by_data()
    .valid_call("data=i8[127] values=i8 first=i8 inverse=i8 counts=i8")
    .invalid_axis({"axis=1", "axis=-2"})
    .invalid_dtype({"values=u8", "first=f32", "inverse=f32", "counts=f32",
                    "counts=i8 data=i8[128]"});

}  // namespace
}  // namespace pluck::test

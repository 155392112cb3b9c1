// SPDX-License-Identifier: Apache-2.0
#include <algorithm>

#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

void left(Arguments& a) { searchsorted_out(a.ctx, a.in[0], a.in[1], a.out[0]); }
void right(Arguments& a) {
  searchsorted_out(a.ctx, a.in[0], a.in[1], a.out[0], SearchsortedOptions().set_right(true));
}

void plain_search(Arguments& a) {
  const float* table = a.in[0].data_as<float>();
  const float* values = a.in[1].data_as<float>();
  Index* out = a.out[0].data_as<Index>();
  for (std::ptrdiff_t i = 0; i < a.in[1].count(); ++i) {
    out[i] = std::lower_bound(table, table + a.in[0].count(), values[i]) - table;
  }
}

void make_sorted(Array& table) {
  std::vector<test::Bits> entries;
  for (Int i = 0; i < table.count(); ++i) entries.push_back(table.get(i));
  std::sort(entries.begin(), entries.end(),
            [&](test::Bits a, test::Bits b) { return test::compare(table.type, a, b) < 0; });
  for (Int i = 0; i < table.count(); ++i) table.set(i, entries[test::to_size(i)]);
}

PLUCK_WORKLOADS(searchsorted) {
  auto& base = add("searchsorted_f32", "searchsorted", left)
                   .values(Type::f32, {amount(256, 4096)})
                   .edit(0, make_sorted)
                   .values(Type::f32, {amount(1024, 65536)})
                   .output(kIndex)
                   .plain(plain_search);
  base.neighbour("right").calling(right).set("right", 1);
  base.neighbour("f16").type(0, Type::f16).type(1, Type::f16);
  base.neighbour("u8").type(0, Type::u8).type(1, Type::u8);
  base.neighbour("i64").type(0, Type::i64).type(1, Type::i64);
  base.neighbour("15_buckets").shape(0, {15});
  base.neighbour("other_index").output_type(0, kOtherIndex);
  base.neighbour("stepped_table").layout(0, Layout::stepped);
  base.neighbour("stepped_values").layout(1, Layout::stepped);
}

}  // namespace
}  // namespace pluck::bench

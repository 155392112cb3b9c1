// SPDX-License-Identifier: Apache-2.0
#include "kernels/masking/loops/hits.h"

#include "kernels/common/element_bits.h"
#include "kernels/masking/loops/scan_lines.h"

namespace pluck::detail {
namespace {

template <class Test>
HitTest loops_of(Isa isa) {
  return {PLUCK_FOR_ISA(isa, find_hits<Test>), PLUCK_FOR_ISA(isa, count_hits<Test>)};
}

}  // namespace

HitTest nonzero_test(Isa isa, Dtype dtype) {
  HitTest test{};
  with_width(static_cast<std::ptrdiff_t>(dtype_size(dtype)),
             [&](auto bits) { test = loops_of<IsNonzero<decltype(bits)>>(isa); });
  return test;
}

HitTest mask_test(Isa isa) { return loops_of<IsNonzero<std::uint8_t>>(isa); }

HitTest change_test(Isa isa, Dtype dtype) {
  HitTest test{};
  with_keys(dtype, Order::greatest_first,
            [&](auto keys) { test = loops_of<IsChange<decltype(keys)>>(isa); });
  return test;
}

}  // namespace pluck::detail

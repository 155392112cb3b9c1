// SPDX-License-Identifier: Apache-2.0
#include <pluck/lookup.h>

#include "kernels/common/checks/data_roles.h"
#include "kernels/elementwise/activations/loops/dense_lookup.h"
#include "runtime/call.h"

namespace pluck {
namespace detail {
namespace {

struct AnyTable {
  LookupTable table;
  std::ptrdiff_t step;
  // Turns the bits of an element into its position.
  uint8_t flip;
};

template <class Entry>
struct LookUpInAny : MapOp<AnyTable> {
  static constexpr MapForm kBestForm = MapForm::single;

  template <class Lane>
  Scalar<Entry> operator()(Scalar<Lane> x) const {
    const auto position = static_cast<std::ptrdiff_t>(x.raw ^ given.flip);
    return load<Entry>(given.table.first + position * given.step);
  }
};

template <class Entry>
MapLoop loop_for(Isa isa, Dtype data, const TensorView& table) {
  if constexpr (!kHasWidth<sizeof(Entry)>) return nullptr;
  if constexpr (!kPreferSize && sizeof(Entry) == 1) {
    if (table.is_dense()) return byte_lookup_loop(isa, data);
  } else if constexpr (!kPreferSize && sizeof(Entry) <= 4) {
    if (table.is_dense()) return PLUCK_FOR_ISA(isa, dense_lookup_loop<Entry>)(data);
  }
  return baseline::map_loop<LookUpInAny<Entry>, Entry, uint8_t>;
}

MapLoop lookup_loop(Isa isa, Dtype data, const TensorView& table) {
  switch (width_of(table)) {
    case 1: return loop_for<uint8_t>(isa, data, table);
    case 2: return loop_for<uint16_t>(isa, data, table);
    case 4: return loop_for<uint32_t>(isa, data, table);
    default: return loop_for<uint64_t>(isa, data, table);
  }
}

bool plan(Call& call, const TensorView& data, const TensorView& table) {
  return call.input(data, kByteData, "data") && call.input(table, kData, "table") &&
         call.same_rank(table.rank(), 1, "table") &&
         call.same_size(table.count(), kTableEntries, "table", 0);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error lookup_out(KernelContext& ctx, const TensorView& data, const TensorView& table, Output out) {
  Call call(ctx, "lookup");
  if (plan(call, data, table) &&
      call.output(*out, data.shape(), exactly(table.dtype()), "out", kFirstInput)) {
    set_shape(*out, data.shape());
    // A loop for a dense table reads only the first member.
    const AnyTable any{{bytes_of(table)},
                       step_of(table, 0),
                       data.dtype() == Dtype::i8 ? uint8_t{128} : uint8_t{0}};
    map(ctx, *out, data, lookup_loop(ctx.isa(), data.dtype(), table), &any);
  }
  return call.finish();
}

Shape lookup_shape(const TensorView& data, const TensorView& table) {
  Query query;
  plan(query.call(), data, table);
  return query.answer(data.shape());
}

ScratchSize lookup_scratch(const TensorView& data, const TensorView& table) {
  return no_scratch(lookup_shape(data, table));
}

}  // namespace pluck

#include "kernels/elementwise/loops/compare_pairs.h"

#include "kernels/common/keys/order_keys.h"
#include "kernels/common/map_loop.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/compare_pairs.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

Comparison comparison_of(Dtype dtype, Relation relation) {
  switch (relation) {
    case Relation::equal: return {dtype, 0, 1, 0, 0};
    case Relation::not_equal: return {dtype, 1, 0, 1, 1};
    case Relation::less: return {dtype, 1, 0, 0, 0};
    case Relation::less_equal: return {dtype, 1, 1, 0, 0};
    case Relation::greater: return {dtype, 0, 0, 1, 0};
    default: return {dtype, 0, 1, 1, 0};
  }
}

MapLoop compare_loop(Isa isa, Dtype dtype) { return PLUCK_FOR_ISA(isa, compare_loop)(dtype); }

}  // namespace pluck::detail

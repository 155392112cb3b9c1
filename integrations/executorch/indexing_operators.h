// SPDX-License-Identifier: Apache-2.0
// The operators of functions.yaml, which both kernel tables hold.
#pragma once

#include "integrations/executorch/boxing.h"

namespace pluck::detail::et {

inline constexpr Operator kIndexingOperators[] = {
    describe<native::argmax_out>("aten::argmax.out"),
    describe<native::argmin_out>("aten::argmin.out"),
    describe<native::bucketize_scalar_out>("aten::bucketize.Scalar_out"),
    describe<native::bucketize_out>("aten::bucketize.Tensor_out"),
    describe<native::cumsum_out>("aten::cumsum.out"),
    describe<native::embedding_out>("aten::embedding.out"),
    describe<native::gather_out>("aten::gather.out"),
    describe<native::index_out>("aten::index.Tensor_out"),
    describe<native::index_put_out>("aten::index_put.out"),
    describe<native::index_put_in_place>("aten::index_put_"),
    describe<native::index_select_out>("aten::index_select.out"),
    describe<native::masked_fill_out>("aten::masked_fill.Scalar_out"),
    describe<native::masked_scatter_out>("aten::masked_scatter.out"),
    describe<native::masked_select_out>("aten::masked_select.out"),
    describe<native::max_out>("aten::max.dim_max"),
    describe<native::min_out>("aten::min.dim_min"),
    describe<native::nonzero_out>("aten::nonzero.out"),
    describe<native::permute_copy_out>("aten::permute_copy.out"),
    describe<native::scatter_src_out>("aten::scatter.src_out"),
    describe<native::scatter_value_out>("aten::scatter.value_out"),
    describe<native::scatter_add_out>("aten::scatter_add.out"),
    describe<native::searchsorted_scalar_out>("aten::searchsorted.Scalar_out"),
    describe<native::searchsorted_out>("aten::searchsorted.Tensor_out"),
    describe<native::sort_out>("aten::sort.values"),
    describe<native::sort_stable_out>("aten::sort.values_stable"),
    describe<native::topk_out>("aten::topk.values"),
    describe<native::where_out>("aten::where.self_out"),
};

}  // namespace pluck::detail::et

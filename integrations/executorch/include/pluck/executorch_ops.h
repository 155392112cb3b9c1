// SPDX-License-Identifier: Apache-2.0
// The indexing operators as plain functions, with the signatures that ExecuTorch generates from
// functions.yaml.
//
// Each behaves as the PyTorch operator in its comment does, for every dtype but the complex and
// quantized ones. It resizes its outputs and returns them. If it rejects a call, it logs the reason
// and calls `context.fail`. docs/executorch.md lists the errors and the differences from PyTorch.
#pragma once

#include <executorch/runtime/core/exec_aten/exec_aten.h>
#include <executorch/runtime/kernel/kernel_runtime_context.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>

namespace pluck::et {

/// Short names of ExecuTorch's types.
using EtContext = executorch::runtime::KernelRuntimeContext;
using EtTensor = executorch::aten::Tensor;
using EtScalar = executorch::aten::Scalar;
using EtDtype = executorch::aten::ScalarType;
/// The indices of `index` and `index_put`: a tensor, or none, for each axis.
using EtIndices = executorch::aten::ArrayRef<std::optional<EtTensor>>;
/// The result of an operator with two outputs.
using EtPair = std::tuple<EtTensor&, EtTensor&>;

// ExecuTorch's generator adds this namespace to the names in functions.yaml.
namespace native {

/// `aten::gather.out`. A negative index is an error.
EtTensor& gather_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                     const EtTensor& index, bool sparse_grad, EtTensor& out);
/// `aten::index_select.out`. A negative index is an error.
EtTensor& index_select_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                           const EtTensor& index, EtTensor& out);
/// `aten::embedding.out`. A negative index is an error.
EtTensor& embedding_out(EtContext& context, const EtTensor& weight, const EtTensor& indices,
                        std::int64_t padding_idx, bool scale_grad_by_freq, bool sparse,
                        EtTensor& out);
/// `aten::index.Tensor_out`. Negative indices count from the end. A mask among the indices needs
/// temp memory.
EtTensor& index_out(EtContext& context, const EtTensor& self, EtIndices indices, EtTensor& out);
/// `aten::index_put.out`. Negative indices count from the end. A mask among the indices needs temp
/// memory.
EtTensor& index_put_out(EtContext& context, const EtTensor& self, EtIndices indices,
                        const EtTensor& values, bool accumulate, EtTensor& out);
/// `aten::index_put_`, which is `index_put_out` in place, and touches only the elements that it
/// writes.
EtTensor& index_put_in_place(EtContext& context, EtTensor& self, EtIndices indices,
                             const EtTensor& values, bool accumulate);
/// `aten::scatter.src_out`. A negative index is an error.
EtTensor& scatter_src_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                          const EtTensor& index, const EtTensor& src, EtTensor& out);
/// `aten::scatter.value_out`. A negative index is an error.
EtTensor& scatter_value_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                            const EtTensor& index, const EtScalar& value, EtTensor& out);
/// `aten::scatter_add.out`. A negative index is an error. It sums f16 and bf16 in f32 if it gets
/// the temp memory.
EtTensor& scatter_add_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                          const EtTensor& index, const EtTensor& src, EtTensor& out);
/// `aten::permute_copy.out`.
EtTensor& permute_copy_out(EtContext& context, const EtTensor& self,
                           executorch::aten::ArrayRef<std::int64_t> dims, EtTensor& out);

/// `aten::nonzero.out`.
EtTensor& nonzero_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::masked_select.out`. The mask may be bool, u8 or i8.
EtTensor& masked_select_out(EtContext& context, const EtTensor& self, const EtTensor& mask,
                            EtTensor& out);
/// `aten::masked_fill.Scalar_out`. The mask may be bool, u8 or i8.
EtTensor& masked_fill_out(EtContext& context, const EtTensor& self, const EtTensor& mask,
                          const EtScalar& value, EtTensor& out);
/// `aten::masked_scatter.out`. The mask may be bool, u8 or i8.
EtTensor& masked_scatter_out(EtContext& context, const EtTensor& self, const EtTensor& mask,
                             const EtTensor& source, EtTensor& out);
/// `aten::where.self_out`. An input whose dtype must be promoted may need temp memory.
EtTensor& where_out(EtContext& context, const EtTensor& condition, const EtTensor& self,
                    const EtTensor& other, EtTensor& out);

/// `aten::argmax.out`.
EtTensor& argmax_out(EtContext& context, const EtTensor& self, std::optional<std::int64_t> dim,
                     bool keepdim, EtTensor& out);
/// `aten::argmin.out`.
EtTensor& argmin_out(EtContext& context, const EtTensor& self, std::optional<std::int64_t> dim,
                     bool keepdim, EtTensor& out);
/// `aten::max.dim_max`.
EtPair max_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
               EtTensor& values, EtTensor& indices);
/// `aten::min.dim_min`.
EtPair min_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
               EtTensor& values, EtTensor& indices);
/// `aten::topk.values`. It always sorts, and breaks ties by the lowest index.
EtPair topk_out(EtContext& context, const EtTensor& self, std::int64_t k, std::int64_t dim,
                bool largest, bool sorted, EtTensor& values, EtTensor& indices);
/// `aten::sort.values`. It is faster with temp memory.
EtPair sort_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool descending,
                EtTensor& values, EtTensor& indices);
/// `aten::sort.values_stable`. It is faster with temp memory.
EtPair sort_stable_out(EtContext& context, const EtTensor& self, std::optional<bool> stable,
                       std::int64_t dim, bool descending, EtTensor& values, EtTensor& indices);
/// `aten::searchsorted.Tensor_out`. NaN counts as the greatest value.
EtTensor& searchsorted_out(EtContext& context, const EtTensor& sorted_sequence,
                           const EtTensor& self, bool out_int32, bool right,
                           std::optional<std::string_view> side,
                           const std::optional<EtTensor>& sorter, EtTensor& out);
/// `aten::searchsorted.Scalar_out`. NaN counts as the greatest value.
EtTensor& searchsorted_scalar_out(EtContext& context, const EtTensor& sorted_sequence,
                                  const EtScalar& self, bool out_int32, bool right,
                                  std::optional<std::string_view> side,
                                  const std::optional<EtTensor>& sorter, EtTensor& out);
/// `aten::bucketize.Scalar_out`. NaN counts as the greatest value.
EtTensor& bucketize_scalar_out(EtContext& context, const EtScalar& self, const EtTensor& boundaries,
                               bool out_int32, bool right, EtTensor& out);
/// `aten::bucketize.Tensor_out`. NaN counts as the greatest value.
EtTensor& bucketize_out(EtContext& context, const EtTensor& self, const EtTensor& boundaries,
                        bool out_int32, bool right, EtTensor& out);
/// `aten::cumsum.out`. It adds f32 in f32, where PyTorch uses f64.
EtTensor& cumsum_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                     std::optional<EtDtype> dtype, EtTensor& out);

}  // namespace native
}  // namespace pluck::et

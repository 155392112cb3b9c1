// The operators as plain functions, with the signatures that ExecuTorch generates from
// functions.yaml. Each behaves as the ATen operator in its comment does, resizes its outputs, and
// reports a refusal through `context.fail` and ExecuTorch's log.
#pragma once

#include <executorch/runtime/core/exec_aten/exec_aten.h>
#include <executorch/runtime/kernel/kernel_runtime_context.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>

namespace pluck::et {

using EtContext = executorch::runtime::KernelRuntimeContext;
using EtTensor = executorch::aten::Tensor;
using EtScalar = executorch::aten::Scalar;
using EtDtype = executorch::aten::ScalarType;
using EtIndices = executorch::aten::ArrayRef<std::optional<EtTensor>>;
using EtPair = std::tuple<EtTensor&, EtTensor&>;

// ExecuTorch's generator adds this namespace to the names in functions.yaml.
namespace native {

/// gather.out
EtTensor& gather_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                     const EtTensor& index, bool sparse_grad, EtTensor& out);
/// index_select.out
EtTensor& index_select_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                           const EtTensor& index, EtTensor& out);
/// embedding.out
EtTensor& embedding_out(EtContext& context, const EtTensor& weight, const EtTensor& indices,
                        std::int64_t padding_idx, bool scale_grad_by_freq, bool sparse,
                        EtTensor& out);
/// index.Tensor_out
EtTensor& index_out(EtContext& context, const EtTensor& self, EtIndices indices, EtTensor& out);
/// index_put.out
EtTensor& index_put_out(EtContext& context, const EtTensor& self, EtIndices indices,
                        const EtTensor& values, bool accumulate, EtTensor& out);
/// index_put_
EtTensor& index_put_in_place(EtContext& context, EtTensor& self, EtIndices indices,
                             const EtTensor& values, bool accumulate);
/// scatter.src_out
EtTensor& scatter_src_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                          const EtTensor& index, const EtTensor& src, EtTensor& out);
/// scatter.value_out
EtTensor& scatter_value_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                            const EtTensor& index, const EtScalar& value, EtTensor& out);
/// scatter_add.out
EtTensor& scatter_add_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                          const EtTensor& index, const EtTensor& src, EtTensor& out);
/// permute_copy.out
EtTensor& permute_copy_out(EtContext& context, const EtTensor& self,
                           executorch::aten::ArrayRef<std::int64_t> dims, EtTensor& out);

/// nonzero.out
EtTensor& nonzero_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// masked_select.out
EtTensor& masked_select_out(EtContext& context, const EtTensor& self, const EtTensor& mask,
                            EtTensor& out);
/// masked_fill.Scalar_out
EtTensor& masked_fill_out(EtContext& context, const EtTensor& self, const EtTensor& mask,
                          const EtScalar& value, EtTensor& out);
/// masked_scatter.out
EtTensor& masked_scatter_out(EtContext& context, const EtTensor& self, const EtTensor& mask,
                             const EtTensor& source, EtTensor& out);
/// where.self_out
EtTensor& where_out(EtContext& context, const EtTensor& condition, const EtTensor& self,
                    const EtTensor& other, EtTensor& out);

/// argmax.out
EtTensor& argmax_out(EtContext& context, const EtTensor& self, std::optional<std::int64_t> dim,
                     bool keepdim, EtTensor& out);
/// argmin.out
EtTensor& argmin_out(EtContext& context, const EtTensor& self, std::optional<std::int64_t> dim,
                     bool keepdim, EtTensor& out);
/// max.dim_max
EtPair max_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
               EtTensor& values, EtTensor& indices);
/// min.dim_min
EtPair min_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
               EtTensor& values, EtTensor& indices);
/// topk.values
EtPair topk_out(EtContext& context, const EtTensor& self, std::int64_t k, std::int64_t dim,
                bool largest, bool sorted, EtTensor& values, EtTensor& indices);
/// sort.values
EtPair sort_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool descending,
                EtTensor& values, EtTensor& indices);
/// sort.values_stable
EtPair sort_stable_out(EtContext& context, const EtTensor& self, std::optional<bool> stable,
                       std::int64_t dim, bool descending, EtTensor& values, EtTensor& indices);
/// searchsorted.Tensor_out
EtTensor& searchsorted_out(EtContext& context, const EtTensor& sorted_sequence,
                           const EtTensor& self, bool out_int32, bool right,
                           std::optional<std::string_view> side,
                           const std::optional<EtTensor>& sorter, EtTensor& out);
/// searchsorted.Scalar_out
EtTensor& searchsorted_scalar_out(EtContext& context, const EtTensor& sorted_sequence,
                                  const EtScalar& self, bool out_int32, bool right,
                                  std::optional<std::string_view> side,
                                  const std::optional<EtTensor>& sorter, EtTensor& out);
/// bucketize.Scalar_out
EtTensor& bucketize_scalar_out(EtContext& context, const EtScalar& self, const EtTensor& boundaries,
                               bool out_int32, bool right, EtTensor& out);
/// bucketize.Tensor_out
EtTensor& bucketize_out(EtContext& context, const EtTensor& self, const EtTensor& boundaries,
                        bool out_int32, bool right, EtTensor& out);
/// cumsum.out
EtTensor& cumsum_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                     std::optional<EtDtype> dtype, EtTensor& out);

}  // namespace native
}  // namespace pluck::et

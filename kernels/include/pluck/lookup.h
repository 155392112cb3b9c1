// Any function of 8-bit data, as a table of its 256 results. Neither kernel needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <cstdint>

namespace pluck {

/// Each element's entry in `table`. Data is i8 or u8. The table is [256], of any dtype, and runs
/// from the data's least value to its greatest. `out` has the table's dtype, and may be `data`
/// itself.
/// @in_place out: data
Error lookup_out(KernelContext& ctx, const TensorView& data, const TensorView& table, Output out);
Shape lookup_shape(const TensorView& data, const TensorView& table);
ScratchSize lookup_scratch(const TensorView& data, const TensorView& table);

/// The functions of <pluck/activations.h> and <pluck/elementary.h> that have these names.
enum class TableFunction : std::uint8_t { sigmoid, tanh, silu, gelu, hard_swish, leaky_relu, exp };

struct ActivationTableOptions {
  /// The slope of `leaky_relu` below zero. A NaN gives `invalid_argument`.
  float alpha = 0.01F;

  constexpr ActivationTableOptions& set_alpha(float value) {
    alpha = value;
    return *this;
  }
};

/// The table with which `lookup` applies `function` to quantized data. It is i8 or u8 [256], for
/// data of that dtype. An entry is the function's value in f32, over the scale, rounded half away
/// from zero (either way within 0.002 of a tie), plus the zero point, saturated. A value below
/// 1e-35 in size may count as 0. The queries cannot check a zero point, since they do not know the
/// dtype.
/// @options_before data_quantization
Error activation_table_out(KernelContext& ctx, TableFunction function,
                           Quantization data_quantization, Quantization out_quantization,
                           Output table, const ActivationTableOptions& options = {});
Shape activation_table_shape(TableFunction function, Quantization data_quantization,
                             Quantization out_quantization,
                             const ActivationTableOptions& options = {});
ScratchSize activation_table_scratch(TableFunction function, Quantization data_quantization,
                                     Quantization out_quantization,
                                     const ActivationTableOptions& options = {});

/// Likewise, but this links only the one function, and not all of them:
/// `activation_table_out<TableFunction::tanh>(ctx, ...)`.
template <TableFunction kFunction>
Error activation_table_out(KernelContext& ctx, Quantization data_quantization,
                           Quantization out_quantization, Output table,
                           const ActivationTableOptions& options = {});

}  // namespace pluck

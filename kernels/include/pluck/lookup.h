// SPDX-License-Identifier: Apache-2.0
/// @file
/// Applies any function to 8-bit data through a lookup table of its 256 results.
///
/// These kernels need no scratch memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <cstdint>

namespace pluck {

/// Replaces each i8 or u8 element with its entry in `table`. The table has shape [256] and any
/// dtype. Its first entry is for the smallest value of the data's dtype: -128 for i8, and 0 for u8.
/// `out` has the shape of `data` and the dtype of `table`.
/// @in_place out: data
Error lookup_out(KernelContext& ctx, const TensorView& data, const TensorView& table, Output out);
Shape lookup_shape(const TensorView& data, const TensorView& table);
ScratchSize lookup_scratch(const TensorView& data, const TensorView& table);

/// The function that a table holds. `<pluck/activations.h>` and `<pluck/elementary.h>` define them.
enum class TableFunction : std::uint8_t { sigmoid, tanh, silu, gelu, hard_swish, leaky_relu, exp };

/// Options for `activation_table_out`.
struct ActivationTableOptions {
  /// The slope of `leaky_relu` for negative inputs. NaN gives `invalid_argument`.
  float alpha = 0.01F;

  constexpr ActivationTableOptions& set_alpha(float value) {
    alpha = value;
    return *this;
  }
};

/// Builds the table with which `lookup` applies `function` to quantized data. `table` has shape
/// [256] and the dtype of that data, which is i8 or u8.
///
/// Each entry is the function's value in f32, divided by the output scale, rounded half away from
/// zero, offset by the zero point, and saturated. Within 0.002 of a tie, it may round either way. A
/// value with a magnitude below 1e-35 may be treated as 0.
///
/// The shape and scratch queries cannot check the zero points, because they do not know the dtype.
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

/// Builds the same table, but links only the code of `kFunction` instead of all the functions. Call
/// it as `activation_table_out<TableFunction::tanh>(ctx, ...)`.
template <TableFunction kFunction>
Error activation_table_out(KernelContext& ctx, Quantization data_quantization,
                           Quantization out_quantization, Output table,
                           const ActivationTableOptions& options = {});

}  // namespace pluck

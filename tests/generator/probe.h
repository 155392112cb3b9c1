// SPDX-License-Identifier: Apache-2.0
/// @file
/// Kernels made for the generator's test, with each form of parameter that it binds.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/index_policy.h>

#include <array>

namespace pluck {

enum class Edge : std::uint8_t { constant, reflect };

struct Scaling {
  float scale = 1;
  std::int32_t zero_point = 0;
};

struct ProbeOptions : WithIndexPolicy<ProbeOptions> {
  float alpha = 0.25F;
  std::optional<double> low;
  Edge edge = Edge::reflect;
  IntList stride = {1, 2};
  std::optional<IntList> axes;
  Scaling table;
  int count = 0;
};

/// Takes everything, and gives `invalid_argument` for `Edge::constant`.
/// @in_place spare: data, extra
Error probe_out(KernelContext& ctx, const TensorView& data, OptionalInput extra,
                Scaling data_scaling, int axis, Output out, OptionalOutput spare = none,
                const ProbeOptions& options = {});
std::array<Shape, 2> probe_shape(const TensorView& data, int axis);
ScratchSize probe_scratch(Scaling data_scaling, const ProbeOptions& options = {});

/// Has no input, and an overload.
/// @size length
Error fill_out(KernelContext& ctx, std::ptrdiff_t length, Output out);
Error fill_out(KernelContext& ctx, std::ptrdiff_t length, Output out, const IndexOptions& options);
Shape fill_shape(std::ptrdiff_t length);
ScratchSize fill_scratch(std::ptrdiff_t length);

}  // namespace pluck

// Runs an f32 loop on f16 or bf16 tensors, so that no kernel needs loops of its own for those.
#pragma once

#include "kernels/common/map.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

// Hand `map` its `loop()` and `parameters()`. For f16 and bf16, they widen the one or two inputs
// into tiles on the stack, run the given f32 loop there, in place, and round each result once. For
// other dtypes they are the given ones.
class WidenedLoop {
 public:
  WidenedLoop(Isa isa, Dtype dtype, int inputs, MapLoop inner, const void* given)
      : loop_(inner), parameters_(given), isa_(isa), dtype_(dtype), has_second_(inputs == 2) {}

  MapLoop loop() const { return widens() ? through_tiles : loop_; }
  const void* parameters() const { return widens() ? this : parameters_; }

 private:
  bool widens() const { return is_built_among<kHalfDtypes>(dtype_); }
  static void through_tiles(const MapBlock& block, const void* parameters);

  MapLoop loop_;
  const void* parameters_;
  Isa isa_;
  Dtype dtype_;
  bool has_second_;
};

// Whether a kernel that widens needs its f32 loop for `dtype`.
constexpr bool is_built_as_f32(Dtype dtype) { return is_built_among<kSingleDtypes>(dtype); }

}  // namespace pluck::detail

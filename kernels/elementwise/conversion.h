// Converting every element of a view, for cast, quantize and dequantize.
#pragma once

#include "kernels/common/loop_nest.h"
#include "kernels/elementwise/loops/convert.h"
#include "runtime/parallel.h"

namespace pluck::detail {

struct Conversion {
  Isa isa;
  Dtype from;
  Dtype to;
  Quantization quantization;
};

// The f32 values of a tile on the stack. Sums go tile by tile, so it is the same on every target.
inline constexpr std::ptrdiff_t kRealTile = 32;

// Reads a line as f32, and hands it to `kWrite`. A side that is f32 itself is used directly.
template <void (*kWrite)(const Conversion&, const MapLine&)>
PLUCK_NOINLINE void through_reals(const Conversion& how, const MapLine& line) {
  if (how.from == Dtype::f32) return kWrite(how, line);
  if (how.to == Dtype::f32) return to_reals(how.isa, line, how.from, how.quantization);
  float tile[kRealTile];
  Byte* const reals = reinterpret_cast<Byte*>(tile);
  for (std::ptrdiff_t done = 0, count = 0; done < line.count; done += count) {
    count = lesser(kRealTile, line.count - done);
    to_reals(how.isa,
             {reals, sizeof(float), line.from + done * line.from_step, line.from_step, count},
             how.from, how.quantization);
    kWrite(how, {line.to + done * line.to_step, line.to_step, reals, sizeof(float), count});
  }
}

// Runs `kLine` over two views of one shape, which is not empty.
template <void (*kLine)(const Conversion&, const MapLine&)>
class ConversionJob {
 public:
  // With a `held_axis`, a run covers one position of that axis.
  ConversionJob(const KernelContext& ctx, const TensorView& from, const Tensor& to,
                int held_axis = -1)
      : ctx_(ctx), how_{ctx.isa(), from.dtype(), to.dtype(), {}} {
    for (int axis = to.rank() - 1; axis >= 0; --axis) {
      if (axis != held_axis) {
        nest_.add_outer({to.shape()[axis], {step_of(to, axis), step_of(from, axis)}});
      }
    }
  }

  void run(const Byte* from, Byte* to, Quantization quantization = {}) {
    from_ = from;
    to_ = to;
    how_.quantization = quantization;
    parallel_for<&ConversionJob::run_chunk>(ctx_, *this, nest_.count(), 8);
  }

 private:
  PLUCK_NOINLINE void run_chunk(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    for (Walk walk(nest_, begin, end); walk.next_line();) {
      kLine(how_, {to_ + walk.offset(0), nest_[0].step[0], from_ + walk.offset(1), nest_[0].step[1],
                   walk.columns()});
    }
  }

  const KernelContext& ctx_;
  Conversion how_;
  const Byte* from_ = nullptr;
  Byte* to_ = nullptr;
  LoopNest nest_;
};

}  // namespace pluck::detail

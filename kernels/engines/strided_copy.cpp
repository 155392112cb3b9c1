#include "kernels/engines/strided_copy.h"

#include "kernels/micro/copy_bytes.h"
#include "kernels/micro/element_bits.h"

namespace pluck::detail {
namespace {

void copy_nest(const LoopNest& nest, Byte* to, const Byte* from, std::ptrdiff_t width) {
  for (Walk walk(nest); walk.next_line();) {
    for (std::ptrdiff_t i = 0; i < walk.columns(); ++i) {
      copy_element(to + walk.offset(0) + i * nest[0].step[0],
                   from + walk.offset(1) + i * nest[0].step[1], width);
    }
  }
}

}  // namespace

void copy_view(const KernelContext& /*ctx*/, const TensorView& from, const Tensor& to) {
  if (to.count() == 0 || from.data() == to.data()) return;
  if (from.is_dense() && to.is_dense() && from.count() == to.count()) {
    return copy_bytes(bytes_of(to), bytes_of(from), to.count() * width_of(to));
  }
  LoopNest nest;
  for (int axis = to.rank() - 1; axis >= 0; --axis) {
    nest.wrap({to.shape()[axis], {step_of(to, axis), broadcast_step(from, axis, to.rank())}});
  }
  copy_nest(nest, bytes_of(to), bytes_of(from), width_of(to));
}

void fill_view(const KernelContext& /*ctx*/, const Tensor& to, const Byte* element) {
  if (to.count() == 0) return;
  LoopNest nest;
  wrap_axes(nest, to, 0, to.rank());
  copy_nest(nest, bytes_of(to), element, width_of(to));
}

}  // namespace pluck::detail

#include "kernels/engines/flat_elements.h"

namespace pluck::detail {

const Byte* FlatElements::strided_at(std::ptrdiff_t index) const {
  auto rest = static_cast<std::size_t>(index);
  std::ptrdiff_t offset = 0;
  for (int axis = view.rank(); axis-- > 0;) {
    const auto size = static_cast<std::size_t>(view.shape()[axis]);
    const std::size_t outer = rest < size ? 0 : rest / size;
    offset += static_cast<std::ptrdiff_t>(rest - outer * size) * step_of(view, axis);
    rest = outer;
  }
  return bytes_of(view) + offset;
}

void FlatElements::walk(std::ptrdiff_t most_repeats, Visitor visit, void* closure) const {
  // Operand 1 counts the row-major index.
  LoopNest nest;
  std::ptrdiff_t inner = 1;
  for (int axis = view.rank(); axis-- > 0;) {
    const std::ptrdiff_t size = view.shape()[axis];
    const std::ptrdiff_t step = step_of(view, axis);
    // The indices of a line must be adjacent, so a cut leaves a loop in place.
    const std::ptrdiff_t repeats = lesser(size, greater<std::ptrdiff_t>(most_repeats, 2));
    nest.wrap({step == 0 ? repeats : size, {step, inner}});
    inner *= size;
  }
  for (Walk lines(nest); lines.next_line();) {
    const KeyRun run = {bytes_of(view) + lines.offset(0), nest[0].step[0], lines.columns(),
                        view.dtype(), order};
    if (!visit(closure, run, lines.offset(1))) return;
  }
}

}  // namespace pluck::detail

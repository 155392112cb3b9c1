// SPDX-License-Identifier: Apache-2.0
#include "integrations/tflm/rows.h"

#include "kernels/common/tuning.h"
#include "kernels/layout/loops/copy_block.h"
#include "kernels/layout/loops/copy_bytes.h"
#include "runtime/call.h"

namespace pluck::detail::tflm {
namespace {

// A model's own memory plan may put a tensor at any address.
bool is_usable(const Memory& memory) {
  const auto alignment = lesser<std::ptrdiff_t>(memory.width, alignof(std::uint64_t));
  return memory.data != nullptr &&
         (address_of(memory.data) & static_cast<std::uintptr_t>(alignment - 1)) == 0;
}

// The sizes are read anew in each run, and another node's `prepare` may have changed them.
bool lie_in(const Memory& whole, const Rows& rows, std::ptrdiff_t length) {
  return (length & (whole.width - 1)) == 0 && length <= rows.step &&
         rows.offset + (rows.count - 1) * rows.step <= whole.bytes - length;
}

void copy_runs(Isa isa, Byte* to, const Byte* from, const CopyAxis& runs, std::ptrdiff_t length,
               std::ptrdiff_t width) {
  if (runs.size == 1) return copy_bytes(to, from, length);
  const std::uintptr_t starts = address_of(to) | address_of(from);
  // Short runs move as fewer, wider elements, where all addresses are aligned for those.
  const auto bits = starts | static_cast<std::uintptr_t>(runs.to_step | runs.from_step);
  while (length <= tuning::kLongestUnrolledRun * 4 &&
         (bits & static_cast<std::uintptr_t>(width)) == 0 && copies_width(2 * width)) {
    width *= 2;
  }
  CopyBlock block = {{length / width, width, width}, runs, width};
  if (length == width) block = {runs, {1, 0, 0}, width};
  choose_copy_loop(isa, block, starts)(to, from, block);
}

}  // namespace

Rows rows_along(const TensorView& whole, int axis) {
  Rows rows = {1, 0, static_cast<std::ptrdiff_t>(dtype_size(whole.dtype()))};
  if (whole.count() == 0) return {};
  for (int each = 0; each < whole.rank(); ++each) {
    (each < axis ? rows.count : rows.step) *= whole.size(each);
  }
  return rows;
}

Rows rows_of(const TensorView& view, std::ptrdiff_t offset) {
  if (view.count() == 0) return {};
  std::ptrdiff_t run = 1;
  for (int axis = view.rank() - 1; axis >= 0; --axis) {
    if (view.size(axis) > 1 && view.stride(axis) != run) break;
    run *= view.size(axis);
  }
  const std::ptrdiff_t count = view.count() / run;
  const std::ptrdiff_t step = count == 1 ? run : view.reshape({count, run}).stride(0);
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(view.dtype()));
  return step > 0 ? Rows{count, offset * width, step * width} : Rows{};
}

std::ptrdiff_t copy_rows(KernelContext& ctx, const Memory& whole, const Rows& rows,
                         const Memory& part, Direction direction) {
  Call call(ctx, "copy");
  const std::ptrdiff_t length = rows.count > 0 ? part.bytes / rows.count : 0;
  if (length == 0 || !ctx.ok()) {
    // There is nothing to copy.
  } else if (!is_usable(whole) || !is_usable(part) || !lie_in(whole, rows, length)) {
    call.fail(Error::invalid_tensor, "data");
  } else if (!are_apart(whole, part)) {
    // An offline memory plan may put an output in the place of an input that it equals.
    if (whole.data != part.data || whole.bytes != part.bytes) call.fail(Error::overlap, "out");
  } else if (direction == Direction::into_whole) {
    copy_runs(ctx.isa(), whole.data + rows.offset, part.data, {rows.count, rows.step, length},
              length, whole.width);
  } else {
    copy_runs(ctx.isa(), part.data, whole.data + rows.offset, {rows.count, length, rows.step},
              length, whole.width);
  }
  return succeeded(call.finish()) ? length : 0;
}

}  // namespace pluck::detail::tflm

// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/frame_scratch.h"

#include "kernels/common/float_bits.h"
#include "kernels/spatial/camera/level_map.h"
#include "runtime/scratch_layout.h"

namespace pluck::detail {
namespace {

// The columns of the widest vector. Any number of them keeps the parts aligned.
constexpr int kMostGroupColumns = 16;
constexpr int kColumnBytes = 8;
static_assert(sizeof(FrameColumn) <= kColumnBytes &&
              sizeof(ColumnGroup) / kGroupColumns < kColumnBytes);

}  // namespace

FrameScratch::FrameScratch(const FramePlan& plan, const FrameOptions& options,
                           Quantization quantization) {
  const int length =
      (plan.sizes[plan.is_transposed ? 1 : 0] + kMostGroupColumns - 1) & -kMostGroupColumns;
  // The queries do not know the dtype, but floats have the default quantization.
  const bool may_be_float = bits_of(quantization.scale) == kOneBits && quantization.zero_point == 0;
  table_bytes_ = kLevels * (may_be_float ? 4 : 1) * (are_channels_alike(options) ? 1 : 3);
  shared_bytes_ = kTaskBytes + kJobBytes + length * kColumnBytes + table_bytes_;
  level_bytes_ = length * plan.channels;
  share_bytes_ = level_bytes_ * (options.filter == FrameFilter::area ? 9 : 5);
}

std::size_t FrameScratch::bytes(int threads) const {
  return static_cast<std::size_t>(shared_bytes_ + threads * share_bytes_) + kScratchAlignment - 1;
}

PLUCK_COLD bool FrameScratch::take_from(Call& call) {
  const KernelContext& ctx = call.context();
  if (ctx.executor() != nullptr) {
    const int most = lesser(ctx.executor()->concurrency, kMaxChunks);
    while (threads_ < most && bytes(threads_ + 1) <= ctx.scratch().available()) ++threads_;
  }
  const std::size_t size = bytes(threads_);
  ScratchArena granted;
  if (!call.scratch({size, size}, granted)) return false;
  memory_ = take<Byte>(granted, static_cast<std::ptrdiff_t>(size - (kScratchAlignment - 1)));
  return true;
}

}  // namespace pluck::detail

// SPDX-License-Identifier: Apache-2.0
// TensorFlow Lite's layout operators. Those that are copies of views make the views beforehand.
#include <cstring>

#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

constexpr IntList kMargins = {0, 1, 1, 0};
constexpr IntList kToPlanes = {0, 3, 1, 2};
constexpr IntList kBlocksToSpace = {0, 2, 1, 3};

void pad(Arguments& a) { pad_out(a.ctx, a.in[0], a.in[1], kMargins, kMargins, a.out[0]); }
void concat(Arguments& a) { concat_out(a.ctx, {a.in[0], a.in[1]}, 3, a.out[0]); }
void copy(Arguments& a) { copy_out(a.ctx, a.in[0], a.out[0]); }

template <const IntList& kPerm>
void transpose(Arguments& a) {
  transpose_out(a.ctx, a.in[0], kPerm, a.out[0]);
}

// This one counts the making of its two views too.
void split(Arguments& a) {
  copy_out(a.ctx, a.in[0].narrow(3, 0, 32), a.out[0]);
  copy_out(a.ctx, a.in[0].narrow(3, 32, 32), a.out[1]);
}

bool is_split(Arguments& a) {
  bool same = true;
  for (int half = 0; half < 2 * 256; ++half) {
    same = same && std::memcmp(a.in[0].data_as<std::int8_t>() + 32 * half,
                               a.out[half % 2].data_as<std::int8_t>() + 32 * (half / 2), 32) == 0;
  }
  return same;
}

PLUCK_WORKLOADS(layout) {
  add("op_pad_i8", "pad", pad)
      .activations(Type::i8, {1, 32, 32, 16})
      .activations(Type::i8, {})
      .set("before", "0,1,1,0")
      .set("after", "0,1,1,0")
      .output(Type::i8);
  add("op_concat_i8_channels", "concat", concat)
      .activations(Type::i8, {1, 16, 16, 32})
      .activations(Type::i8, {1, 16, 16, 32})
      .set("axis", 3)
      .output(Type::i8);
  add("op_strided_slice_i8", "copy", copy)
      .activations(Type::i8, {1, 16, 16, 32})
      .padded(0, 32)
      .output(Type::i8);
  add("op_split_i8_channels", "copy", split)
      .activations(Type::i8, {1, 16, 16, 64})
      .output(Type::i8)
      .output(Type::i8)
      .check(is_split, 16 * 16 * 32);
  // [1,16,16,32] is [H, W, row of a block, its columns and channels], and [1,32,32,8] has the two
  // middle axes the other way round.
  add("op_depth_to_space_i8", "transpose", transpose<kBlocksToSpace>)
      .activations(Type::i8, {16, 16, 2, 16})
      .set("perm", "0,2,1,3")
      .output(Type::i8);
  add("op_transpose_i8_nhwc_nchw", "transpose", transpose<kToPlanes>)
      .activations(Type::i8, {1, 16, 16, 32})
      .set("perm", "0,3,1,2")
      .output(Type::i8);
}

}  // namespace
}  // namespace pluck::bench

// SPDX-License-Identifier: Apache-2.0
// The parts of a call's scratch. Their sizes are the same on every target, whichever it uses.
#pragma once

#include "kernels/spatial/camera/frame_plan.h"

namespace pluck::detail {

class FrameScratch {
 public:
  // Room for a `FrameTask` and for the job that carries it out. On the stack they would leave the
  // loops too little of it.
  static constexpr int kTaskBytes = 168;
  static constexpr int kJobBytes = 152;

  FrameScratch(const FramePlan& plan, const FrameOptions& options, Quantization quantization);

  // For as many threads, with the slack for alignment.
  std::size_t bytes(int threads) const;
  // Takes room for as many of the context's threads as its scratch allows, and for at least one.
  bool take_from(Call& call);

  // All threads share these, which are aligned for pointers.
  void* task() const { return memory_; }
  void* job() const { return memory_ + kTaskBytes; }
  void* columns() const { return memory_ + kTaskBytes + kJobBytes; }
  Byte* tables() const { return memory_ + shared_bytes_ - table_bytes_; }

  // Each of `threads()` has a row of levels, two lines, and for the area filter a line's sums.
  int threads() const { return threads_; }
  Byte* levels(int thread) const {
    return memory_ + shared_bytes_ + std::ptrdiff_t{thread} * share_bytes_;
  }
  std::uint16_t* line(int thread, int i) const { return part<std::uint16_t>(thread, 1 + 2 * i); }
  std::int32_t* sums(int thread) const { return part<std::int32_t>(thread, 5); }

 private:
  template <class T>
  T* part(int thread, std::ptrdiff_t rows_before) const {
    return static_cast<T*>(static_cast<void*>(levels(thread) + rows_before * level_bytes_));
  }

  Byte* memory_ = nullptr;
  int threads_ = 1;
  int shared_bytes_;
  int table_bytes_;
  int level_bytes_;
  int share_bytes_;
};

}  // namespace pluck::detail

// Top-k, sort and kthvalue of each line along an axis.
#pragma once

#include <pluck/context.h>
#include <pluck/tensor.h>

#include "kernels/sorting/position_heap.h"
#include "platform/target.h"
#include "runtime/access.h"

namespace pluck::detail {

// One line of the data, and where its result goes.
struct LineTask {
  KeyRun run;
  Slots values;
  Slots indices;
  // The entries to write; for kthvalue, the number of the one entry.
  std::ptrdiff_t k;
  // Aligned memory for this line, or null. With `has_best_scratch` it is what the scratch query
  // calls best, otherwise the least.
  Byte* scratch;
  bool has_best_scratch;
  Isa isa;
};

// Up to this k, a top-k is at its fastest without scratch on every target.
inline constexpr std::ptrdiff_t kSmallK = 16;

// The words that ordering a line may take on the stack.
inline constexpr std::ptrdiff_t kStackWords = PLUCK_MICROCONTROLLER ? 40 : 1024;

// Whether keys and positions each fit a word.
PLUCK_ALWAYS_INLINE bool fits_words(const KeyRun& run) {
  return !kPreferSize && position_width(run.count) == 4 &&
         (bit_of(run.dtype) & kBuiltData & dtypes_of_width(8)) == 0;
}

// Finds `line.k` words each for the keys and positions of a `BestK`, in the scratch, the outputs or
// the kStackWords of `stack`. Says whether it did. If `may_pack`, one array may serve
// as both.
bool find_words(const LineTask& line, std::uint32_t* stack, std::uint32_t*& keys,
                std::uint32_t*& positions, bool may_pack = false);

// Where a `BestPositions` goes: in the indices if they are wanted, else in the scratch.
PLUCK_ALWAYS_INLINE Slots position_slots(const LineTask& line, std::ptrdiff_t count) {
  if (line.indices.first != nullptr) return line.indices;
  return {line.scratch, position_width(count), position_width(count)};
}

// `write_in_order` for `line.k` positions of 32 bits.
void write_line(const LineTask& line, const Slots& order);

// Each does one line, where 0 < k <= run.count.
void topk_line(const LineTask& line);
void sort_line(const LineTask& line);
void kthvalue_line(const LineTask& line);

struct LineJob {
  const TensorView& data;
  // Shaped, and not empty. Either may be null.
  const Tensor* values;
  const Tensor* indices;
  int axis;
  std::ptrdiff_t k;
  void (*each)(const LineTask&);
  Order order;
  Isa isa;
  // Whether `each` writes the first k entries of the sorted line.
  bool writes_first_k;
  bool has_best_scratch = false;
  Byte* scratch = nullptr;
  // The chunks of lines that can have a share of the scratch at once.
  int shares = kMaxChunks;
  std::size_t share_bytes = 0;
};

void order_lines(const KernelContext& ctx, const LineJob& job);

}  // namespace pluck::detail

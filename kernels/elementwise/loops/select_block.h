// Choosing each element of a block from one of two others, by a mask.
#pragma once

#include <pluck/isa.h>

#include "platform/compiler.h"

namespace pluck::detail {

// For the output, the mask and the two choices: their first elements, or the bytes between two.
template <class Out, class In = Out>
struct SelectOperands {
  Out out;
  In mask;
  In yes;
  In no;
};
using SelectPointers = SelectOperands<Byte*, const Byte*>;
using SelectSteps = SelectOperands<std::ptrdiff_t>;

PLUCK_ALWAYS_INLINE SelectPointers moved(const SelectPointers& at, const SelectSteps& steps,
                                         std::ptrdiff_t count = 1) {
  return {at.out + count * steps.out, at.mask + count * steps.mask, at.yes + count * steps.yes,
          at.no + count * steps.no};
}

// One side of a block: its length, which is positive, and its steps.
struct SelectAxis {
  std::ptrdiff_t size;
  SelectSteps steps;
};

struct SelectBlock {
  SelectAxis inner;
  SelectAxis outer;
  std::ptrdiff_t width;
};

// Writes `yes` where the mask's byte is not zero, and `no` elsewhere. The output may be exactly any
// of the inputs.
void select_block(Isa isa, const SelectPointers& start, const SelectBlock& block);

}  // namespace pluck::detail

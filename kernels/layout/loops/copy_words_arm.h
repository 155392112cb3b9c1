// SPDX-License-Identifier: Apache-2.0
// `copy_words` as two instructions on Cortex-M. Compilers do not use the forms of `ldm` and `stm`
// that also move the pointers.
#pragma once

namespace pluck::detail {

#define PLUCK_COPY_WORDS(words, list, ...)                                    \
  template <>                                                                 \
  PLUCK_ALWAYS_INLINE void copy_words<words>(Byte * &to, const Byte*& from) { \
    __asm__ volatile("ldmia %1!, " list "\n\tstmia %0!, " list                \
                     : "+l"(to), "+l"(from)                                   \
                     :                                                        \
                     : __VA_ARGS__, "memory");                                \
  }
PLUCK_COPY_WORDS(2, "{r3, r4}", "r3", "r4")
PLUCK_COPY_WORDS(3, "{r3, r4, r5}", "r3", "r4", "r5")
PLUCK_COPY_WORDS(4, "{r2, r3, r4, r5}", "r2", "r3", "r4", "r5")
#undef PLUCK_COPY_WORDS

}  // namespace pluck::detail

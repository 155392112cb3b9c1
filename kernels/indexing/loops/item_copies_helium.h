// Four words as one vector, which leaves the core's registers to the loop around it.
#pragma once

#include "platform/vector/vector.h"

namespace pluck::detail {

template <>
inline void WordCopy<4>::copy(Byte*& to, const Byte*& from, std::ptrdiff_t /*bytes*/) {
  baseline::vstore(to, baseline::vload<Byte>(from));
  to += kBytes;
  from += kBytes;
  keep_in_register(to);
  keep_in_register(from);
}

}  // namespace pluck::detail

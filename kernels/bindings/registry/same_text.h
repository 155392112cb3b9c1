// SPDX-License-Identifier: Apache-2.0
// Comparing names without the C library.
#pragma once

namespace pluck::detail {

// Whether `given`, which may be null, is the text `known`.
constexpr bool same_text(const char* given, const char* known) {
  if (given == nullptr) return false;
  for (; *given == *known; ++given, ++known) {
    if (*known == '\0') return true;
  }
  return false;
}

}  // namespace pluck::detail

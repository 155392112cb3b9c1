// What the by-name interface shares with the registry.
#pragma once

#include <cstddef>

namespace pluck::detail {

// The most attributes that a kernel declares.
inline constexpr std::size_t kMaxAttributes = 21;

// Whether `given`, which may be null, is the text `known`.
constexpr bool same_text(const char* given, const char* known) {
  if (given == nullptr) return false;
  for (; *given == *known; ++given, ++known) {
    if (*known == '\0') return true;
  }
  return false;
}

}  // namespace pluck::detail

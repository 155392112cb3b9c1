// SPDX-License-Identifier: Apache-2.0
// A `BoxCoding` by name: a word, as if it were an enum.
#pragma once

#include <pluck/heads/box_coding.h>

#include "kernels/bindings/registry/attributes.h"

namespace pluck::detail {

// In the same order.
extern const char* const kBoxCodingNames[9];
extern const BoxCoding kBoxCodings[9];

template <>
constexpr AttributeInfo option(const char* name, const BoxCoding& /*fallback*/) {
  return {name, AttributeType::word, false, AttributeValue::of_word("center_size"),
          kBoxCodingNames};
}

template <>
inline BoxCoding decode(const AttributeValue& value) {
  return kBoxCodings[value.integer];
}

}  // namespace pluck::detail

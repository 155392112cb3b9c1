// SPDX-License-Identifier: Apache-2.0
// Binary searches of one sorted table.
#pragma once

#include <pluck/dtype.h>
#include <pluck/isa.h>

#include "platform/compiler.h"

namespace pluck::detail {

// Steps are in bytes. The table may be empty; there is at least one value.
struct TableSearch {
  const Byte* table;
  std::ptrdiff_t length;
  std::ptrdiff_t table_step;
  const Byte* values;
  std::ptrdiff_t count;
  std::ptrdiff_t value_step;
  Byte* out;
  std::ptrdiff_t out_step;
  std::ptrdiff_t out_width;
  Dtype dtype;
  // Whether equal entries count too.
  bool right;
  Isa isa;
};

// Writes how many entries lie below each value. Every instruction set makes the same probes.
void search_table(const TableSearch& search);

}  // namespace pluck::detail

// SPDX-License-Identifier: Apache-2.0
// What the guard tests need of the machine: memory protection, CPU modes and a timer interrupt.
// linux.cpp and cortex_m.cpp each provide it.
#pragma once

#include <cstddef>

namespace pluck::test::machine {

/// Slots are separate stretches of memory, with none on either side while they are protected.
inline constexpr int kSlots = 6;
inline constexpr std::size_t kSlotBytes = 64 * 1024;

unsigned char* slot(int number);

/// Raises the guards, and makes slot i read-only if bit i is set.
void protect(unsigned read_only_slots);

/// Lowers the guards, and returns whether anything ran into one or into an alignment trap. The
/// first such access lowers them too, and then goes ahead.
bool unprotect();

/// Whether there is a mode in which unaligned accesses trap. `unprotect` ends it.
bool trap_unaligned_accesses();

void set_flush_to_zero(bool on);

/// Calls `handler` from a timer interrupt, or a signal, at short intervals. Null stops it.
void interrupt_often(void (*handler)());

}  // namespace pluck::test::machine

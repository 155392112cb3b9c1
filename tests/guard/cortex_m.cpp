// SPDX-License-Identifier: Apache-2.0
#ifndef __linux__

#include <cstdint>

#include "tests/guard/machine.h"

extern "C" void Default_Handler();

namespace pluck::test::machine {
namespace {

enum Register : std::uintptr_t {
  kSysTickControl = 0xE000E010,
  kSysTickReload = 0xE000E014,
  kSysTickValue = 0xE000E018,
  kCcr = 0xE000ED14,
  kShcsr = 0xE000ED24,
  kMpuControl = 0xE000ED94,
  kMpuNumber = 0xE000ED98,
  kMpuBase = 0xE000ED9C,
  kMpuSecondWord = 0xE000EDA0,  // Size and attributes on Armv7-M, the limit on Armv8-M.
  kMpuMair = 0xE000EDC0,
};

constexpr std::uint32_t kUnalignedTrap = 1 << 3;
constexpr std::uint32_t kMemManageAndUsageFaults = 1 << 16 | 1 << 18;
constexpr std::uint32_t kPoolBytes = 16 * kSlotBytes;

// Twice the size, to hold a pool that is aligned to its size, as Armv7-M regions must be.
unsigned char storage[2 * kPoolBytes];
volatile bool faulted = false;
void (*volatile timer_handler)() = nullptr;

volatile std::uint32_t& at(Register address) {
  return *reinterpret_cast<volatile std::uint32_t*>(address);
}

void synchronize() { __asm__ volatile("dsb\nisb" ::: "memory"); }

std::uint32_t address_of(const void* memory) { return reinterpret_cast<std::uintptr_t>(memory); }
unsigned char* pool() { return storage + (0 - address_of(storage)) % kPoolBytes; }

void set_region(int number, std::uint32_t base, std::uint32_t second_word) {
  at(kMpuNumber) = static_cast<std::uint32_t>(number);
  at(kMpuBase) = base;
  at(kMpuSecondWord) = second_word;
}

void lower_guards() {
  at(kMpuControl) = 0;
  at(kCcr) = at(kCcr) & ~kUnalignedTrap;
  synchronize();
}

void on_fault() {
  if (faulted) Default_Handler();
  faulted = true;
  lower_guards();
}

}  // namespace

unsigned char* slot(int number) {
  return pool() + static_cast<std::size_t>(2 * number + 1) * kSlotBytes;
}

void protect(unsigned read_only_slots) {
  faulted = false;
  at(kShcsr) = at(kShcsr) | kMemManageAndUsageFaults;
  const std::uint32_t base = address_of(pool());
#if __ARM_ARCH >= 8
  // Regions may not overlap, and what none covers faults.
  const auto cover = [](int number, std::uint32_t begin, std::uint32_t end, bool read_only) {
    set_region(number, begin | (read_only ? 4 : 0), (end - 32) | 1);
  };
  at(kMpuMair) = 0x44;  // Normal memory.
  cover(kSlots, 0, base, false);
  cover(kSlots + 1, base + kPoolBytes, 0xE0000000, false);
  for (int i = 0; i < kSlots; ++i) {
    cover(i, address_of(slot(i)), address_of(slot(i)) + kSlotBytes,
          (read_only_slots >> i & 1) != 0);
  }
  at(kMpuControl) = 1;
#else
  // The slots' regions lie over one that allows nothing; elsewhere the default map applies.
  const auto attributes = [](std::uint32_t bytes, std::uint32_t access) -> std::uint32_t {
    return access << 24 | 1 << 19 | static_cast<std::uint32_t>(__builtin_ctz(bytes) - 1) << 1 | 1;
  };
  set_region(0, base, attributes(kPoolBytes, 0));
  for (int i = 0; i < kSlots; ++i) {
    const bool read_only = (read_only_slots >> i & 1) != 0;
    set_region(i + 1, address_of(slot(i)), attributes(kSlotBytes, read_only ? 6 : 3));
  }
  at(kMpuControl) = 5;
#endif
  synchronize();
}

bool unprotect() {
  lower_guards();
  return faulted;
}

bool trap_unaligned_accesses() {
  at(kCcr) = at(kCcr) | kUnalignedTrap;
  synchronize();
  return true;
}

void interrupt_often(void (*handler)()) {
  at(kSysTickControl) = 0;
  if (handler == nullptr) return;
  timer_handler = handler;
  at(kSysTickReload) = 20011;
  at(kSysTickValue) = 0;
  at(kSysTickControl) = 7;
}

extern "C" void MemManage_Handler() { on_fault(); }
extern "C" void UsageFault_Handler() { on_fault(); }

// Restarts the count, so that the interrupted code gets its turn however long the handler took.
extern "C" void SysTick_Handler() {
  at(kSysTickControl) = 0;
  timer_handler();
  interrupt_often(timer_handler);
}

}  // namespace pluck::test::machine

#endif

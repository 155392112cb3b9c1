// SPDX-License-Identifier: Apache-2.0
#ifdef __linux__

#include <sys/mman.h>
#include <sys/time.h>

#include <csignal>
#include <cstdint>
#include <cstdlib>

#include "tests/guard/machine.h"

namespace pluck::test::machine {
namespace {

// A guard is as large as a slot, which is a whole number of pages of any size in use.
constexpr std::size_t kPoolBytes = (2 * kSlots + 1) * kSlotBytes;

volatile std::sig_atomic_t faulted = 0;
struct sigaction outer_action;
void (*volatile timer_handler)() = nullptr;

unsigned char* pool() {
  static void* const memory =
      mmap(nullptr, kPoolBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) std::abort();
  return static_cast<unsigned char*>(memory);
}

void set_access(unsigned char* memory, std::size_t bytes, int access) {
  if (mprotect(memory, bytes, access) != 0) std::abort();
}

// A fault outside the pool happens again, and then goes to the test framework.
void on_fault(int /*signal*/) {
  faulted = 1;
  set_access(pool(), kPoolBytes, PROT_READ | PROT_WRITE);
  sigaction(SIGSEGV, &outer_action, nullptr);
}

void handle(int signal, void (*handler)(int), struct sigaction* previous) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, previous);
}

}  // namespace

unsigned char* slot(int number) {
  return pool() + static_cast<std::size_t>(2 * number + 1) * kSlotBytes;
}

void protect(unsigned read_only_slots) {
  faulted = 0;
  handle(SIGSEGV, on_fault, &outer_action);
  for (int i = 0; i <= kSlots; ++i) {
    set_access(slot(i) - kSlotBytes, kSlotBytes, PROT_NONE);
    if ((read_only_slots >> i & 1) != 0) set_access(slot(i), kSlotBytes, PROT_READ);
  }
}

bool unprotect() {
  set_access(pool(), kPoolBytes, PROT_READ | PROT_WRITE);
  sigaction(SIGSEGV, &outer_action, nullptr);
  return faulted != 0;
}

bool trap_unaligned_accesses() { return false; }

// One shot at a time, so that the interrupted code gets its turn however long the handler takes.
void interrupt_often(void (*handler)()) {
  const auto on_alarm = [](int /*signal*/) {
    if (timer_handler == nullptr) return;
    timer_handler();
    interrupt_often(timer_handler);
  };
  timer_handler = handler;
  handle(SIGALRM, on_alarm, nullptr);
  const itimerval timer{{0, 0}, {0, handler != nullptr ? 200 : 0}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace pluck::test::machine

#endif

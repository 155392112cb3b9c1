// SPDX-License-Identifier: Apache-2.0
// `throw` and `catch` by the Itanium C++ ABI, over libgcc's unwinder: for one thread, and for
// classes with at most one base, caught by reference.
#include <unwind.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

// Type descriptions point into these tables, but nothing calls through them.
const void* class_table[3] __asm__("_ZTVN10__cxxabiv117__class_type_infoE");
const void* derived_class_table[3] __asm__("_ZTVN10__cxxabiv120__si_class_type_infoE");
const void* function_table[3] __asm__("_ZTVN10__cxxabiv120__function_type_infoE");
const void* pointer_table[3] __asm__("_ZTVN10__cxxabiv119__pointer_type_infoE");

extern "C" char board_unwind_tables[];
extern "C" void __register_frame(void* tables);

namespace {

struct Type {
  const void* table;
  const char* name;
  const Type* base;  // Only in a derived class.
};

bool is_a(const Type* thrown, const Type* wanted) {
  while (thrown != wanted && thrown->table == &derived_class_table[2]) thrown = thrown->base;
  return thrown == wanted;
}

// The thrown object follows this.
struct Exception {
  _Unwind_Exception unwinding;
  const Type* type;
  void (*destroy)(void*);
  Exception* caught_before;
  bool is_rethrown;
};

Exception* caught = nullptr;

[[noreturn]] void stop(const char* reason, const Exception* exception) {
  std::fprintf(stderr, "%s: %s\n", reason, exception->type->name);
  std::exit(1);
}

[[noreturn]] void unwind(Exception* exception) {
  _Unwind_RaiseException(&exception->unwinding);
  stop("uncaught exception", exception);
}

// Reads the table that the compiler makes for each function with handlers or destructors.
struct TableReader {
  enum Encoding { kLeb128 = 0x01, kWord = 0x03, kIndirect = 0x9B, kOmitted = 0xFF };

  std::intptr_t leb128(bool is_signed = false) {
    std::uintptr_t value = 0;
    int shift = 0;
    do {
      value |= std::uintptr_t{*at & 0x7FU} << shift;
      shift += 7;
    } while ((*at++ & 0x80) != 0);
    if (is_signed && (at[-1] & 0x40) != 0) value |= UINTPTR_MAX << shift;
    return static_cast<std::intptr_t>(value);
  }

  std::intptr_t number(int encoding) {
    if (encoding == kLeb128) return leb128();
    if (encoding != kWord) std::abort();
    std::int32_t value = 0;
    std::memcpy(&value, at, sizeof value);
    at += sizeof value;
    return value;
  }

  const std::uint8_t* at;
};

// The number of the first handler in a list of actions that takes `thrown`, or 0.
std::intptr_t find_handler(TableReader actions, const std::uint8_t* types, const Type* thrown) {
  for (;;) {
    if (const std::intptr_t handler = actions.leb128(true); handler > 0) {
      const std::uint8_t* const entry = types - 4 * handler;
      const std::intptr_t offset = TableReader{entry}.number(TableReader::kWord);
      if (offset == 0) return handler;  // catch (...)
      if (is_a(thrown, *reinterpret_cast<const Type* const*>(entry + offset))) return handler;
    }
    const std::intptr_t next = TableReader{actions}.leb128(true);
    if (next == 0) return 0;
    actions.at += next;
  }
}

// Where a frame goes on: nowhere, at its destructors, or at one of its handlers.
struct Landing {
  std::intptr_t offset;
  std::intptr_t handler;
};

Landing find_landing(TableReader table, std::intptr_t call, const Exception* exception) {
  if (*table.at++ != TableReader::kOmitted) std::abort();
  const std::uint8_t* types = nullptr;
  if (const int encoding = *table.at++; encoding != TableReader::kOmitted) {
    if (encoding != TableReader::kIndirect) std::abort();
    const std::intptr_t distance = table.leb128();
    types = table.at + distance;
  }
  const int encoding = *table.at++;
  const std::intptr_t bytes = table.leb128();
  for (const std::uint8_t* const actions = table.at + bytes; table.at < actions;) {
    const std::intptr_t first = table.number(encoding);
    const std::intptr_t length = table.number(encoding);
    const std::intptr_t offset = table.number(encoding);
    const std::intptr_t action = table.leb128();
    if (call < first || call >= first + length) continue;
    return {offset, action == 0 ? 0 : find_handler({actions + action - 1}, types, exception->type)};
  }
  stop("exception in a noexcept function", exception);
}

}  // namespace

extern "C" {

_Unwind_Reason_Code __gxx_personality_v0(int /*version*/, _Unwind_Action phase,
                                         _Unwind_Exception_Class /*language*/,
                                         _Unwind_Exception* unwinding, _Unwind_Context* frame) {
  const auto* const table = static_cast<std::uint8_t*>(_Unwind_GetLanguageSpecificData(frame));
  if (table == nullptr) return _URC_CONTINUE_UNWIND;
  const _Unwind_Ptr function = _Unwind_GetRegionStart(frame);
  const auto call = static_cast<std::intptr_t>(_Unwind_GetIP(frame) - 1 - function);
  const Landing landing = find_landing({table}, call, reinterpret_cast<Exception*>(unwinding));
  if (landing.offset == 0) return _URC_CONTINUE_UNWIND;
  if ((phase & _UA_SEARCH_PHASE) != 0) {
    return landing.handler != 0 ? _URC_HANDLER_FOUND : _URC_CONTINUE_UNWIND;
  }
  _Unwind_SetGR(frame, __builtin_eh_return_data_regno(0), reinterpret_cast<_Unwind_Ptr>(unwinding));
  _Unwind_SetGR(frame, __builtin_eh_return_data_regno(1),
                static_cast<_Unwind_Ptr>(landing.handler));
  _Unwind_SetIP(frame, function + static_cast<_Unwind_Ptr>(landing.offset));
  return _URC_INSTALL_CONTEXT;
}

void* __cxa_allocate_exception(std::size_t bytes) noexcept {
  return new (aligned_alloc(alignof(Exception), sizeof(Exception) + (bytes + 15) / 16 * 16))
             Exception{} +
         1;
}

void __cxa_free_exception(void* object) noexcept { std::free(static_cast<Exception*>(object) - 1); }

void __cxa_throw(void* object, void* type, void (*destroy)(void*)) {
  [[maybe_unused]] static const bool has_tables = (__register_frame(board_unwind_tables), true);
  Exception* const exception = static_cast<Exception*>(object) - 1;
  exception->type = static_cast<const Type*>(type);
  exception->destroy = destroy;
  unwind(exception);
}

void __cxa_rethrow() {
  caught->is_rethrown = true;
  unwind(caught);
}

void* __cxa_begin_catch(void* unwinding) noexcept {
  auto* const exception = static_cast<Exception*>(unwinding);
  exception->is_rethrown = false;
  exception->caught_before = caught;
  caught = exception;
  return exception + 1;
}

void __cxa_end_catch() {
  Exception* const exception = caught;
  caught = exception->caught_before;
  if (exception->is_rethrown) return;
  if (exception->destroy != nullptr) exception->destroy(exception + 1);
  std::free(exception);
}

}  // extern "C"

#include "kernels/sorting/line_task.h"
#include "kernels/sorting/sorting_tuning.h"

namespace pluck::detail {
namespace {

std::uint32_t* words_in(const Slots& slots) {
  const bool suits = slots.width >= 4 && slots.step == slots.width;
  return suits ? reinterpret_cast<std::uint32_t*>(slots.first) : nullptr;
}

}  // namespace

KeyedPositions find_words(const LineTask& line, StackWords& stack) {
  const std::ptrdiff_t k = line.k;
  if (k <= tuning::kSortStackWords / 2) return {stack, stack + k};
  if (line.has_best_scratch) {
    auto* const words = reinterpret_cast<std::uint32_t*>(line.scratch);
    return {words, words + k};
  }
  std::uint32_t* spare = k <= tuning::kSortStackWords ? stack : nullptr;
  std::uint32_t* positions = words_in(line.position_slots(0));
  if (positions == nullptr) {
    positions = spare;
    spare = nullptr;
  }
  if (line.is_in_place()) return {spare, positions};
  const int free_bits = 32 - 8 * static_cast<int>(dtype_size(line.run.dtype));
  if (free_bits != 0 && line.run.count >> free_bits == 0) return {positions, positions};
  std::uint32_t* const keys = words_in(line.values);
  return {keys != nullptr ? keys : spare, positions};
}

bool has_words(const LineTask& line) {
  if (!fits_words(line.run)) return false;
  StackWords stack;
  const KeyedPositions words = find_words(line, stack);
  return words.keys != nullptr && words.positions != nullptr;
}

void write_line(const LineTask& line, std::ptrdiff_t count, const void* order,
                std::ptrdiff_t step) {
  const auto position = [=](std::ptrdiff_t i) {
    return load<std::int32_t>(static_cast<const Byte*>(order) + i * step);
  };
  if (const Slots values = line.values; values.is_given()) {
    with_width(values.width, [&, run = line.run](auto bits) {
      for (std::ptrdiff_t i = count; i-- > 0;) {
        store(values.at(i), load<decltype(bits)>(run.at(position(i))));
      }
    });
  }
  if (const Slots indices = line.indices; indices.is_given()) {
    with_width<kBuiltIndices>(indices.width, [&](auto bits) {
      for (std::ptrdiff_t i = count; i-- > 0;) {
        store(indices.at(i), static_cast<decltype(bits)>(position(i)));
      }
    });
  }
}

}  // namespace pluck::detail

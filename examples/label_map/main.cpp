// SPDX-License-Identifier: Apache-2.0
// A network has scored each cell of a photo for 21 classes. This firmware turns the scores into a
// map of labels, finds the cells that show a drink or its cup, and reads how sure the network was.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>

#include "board.h"

namespace {

#include "scores.inc"  // kScores[kRows * kColumns * kClasses], as an NPU would leave them

constexpr int kCells = kRows * kColumns;

// The first two classes are "espresso" and "cup".
const bool kIsWanted[kClasses] = {true, true};

// All the memory that the kernels write. pluck has none of its own.
std::uint8_t label_memory[kCells];
bool wanted_memory[kCells];
std::int16_t cell_memory[kCells * 2];
std::int8_t score_memory[kCells];

template <class Step>
void timed(const char* description, Step step) {
  board_timer_start();
  step();
  const auto count = static_cast<unsigned long>(board_timer_stop());
  std::printf("%-50s %7lu %s\n", description, count, board_timer_unit());
}

void draw_map() {
  for (int row = 0; row < kRows; ++row) {
    const int first = row * kColumns, last = first + kColumns;
    for (int cell = first; cell < last; ++cell) std::printf("%c", 'a' + label_memory[cell]);
    std::printf("   ");
    for (int cell = first; cell < last; ++cell) std::printf("%c", wanted_memory[cell] ? '#' : '.');
    for (int label = row; label < kClasses; label += kRows) {
      std::printf(label + kRows < kClasses ? "   %c %-16s" : "   %c %s", 'a' + label,
                  kClassNames[label]);
    }
    std::printf("\n");
  }
}

}  // namespace

int main() {
  pluck::KernelContext ctx;
  std::printf("pluck on %s: int8 scores [%d, %d, %d]\n\n", pluck::isa_name(ctx.isa()), kRows,
              kColumns, kClasses);

  const pluck::TensorView scores(kScores, {kRows, kColumns, kClasses});
  const pluck::TensorView is_wanted(kIsWanted, {kClasses});
  auto labels = pluck::Tensor::room(label_memory);  // Each kernel sets its output's shape.
  auto wanted = pluck::Tensor::room(wanted_memory);
  auto cells = pluck::Tensor::room(cell_memory);
  auto best_scores = pluck::Tensor::room(score_memory);

  timed("argmax           the best class of each cell",
        [&] { pluck::argmax_out(ctx, scores, /*axis=*/2, labels); });
  timed("gather           is that class wanted?",
        [&] { pluck::gather_out(ctx, is_wanted, labels, /*axis=*/0, wanted); });
  timed("nonzero          where the wanted cells are",
        [&] { pluck::nonzero_out(ctx, wanted, cells); });
  timed("gather_elements  the score of each label", [&] {
    pluck::gather_elements_out(ctx, scores, labels.unsqueeze(2), /*axis=*/2, best_scores);
  });

  // After a failure the later kernels do nothing, so one check covers all four.
  char message[128];
  if (!ctx.ok()) {
    pluck::format_failure(ctx.failure(), message, sizeof message);
    std::printf("%s\n", message);
    return 1;
  }

  std::printf("\n");
  draw_map();
  const int found = static_cast<int>(cells.size(0));
  int surest = 0, surest_score = INT8_MIN;
  for (int i = 0; i < found; ++i) {
    const int cell = cell_memory[2 * i] * kColumns + cell_memory[2 * i + 1];
    if (score_memory[cell] > surest_score) surest = cell, surest_score = score_memory[cell];
  }
  std::printf("\n%d cells are wanted. The surest is \"%s\" at row %d, column %d, with score %d.\n",
              found, kClassNames[label_memory[surest]], surest / kColumns, surest % kColumns,
              surest_score);

  // A corrupt label reads nothing out of bounds, and leaves the output as it was.
  label_memory[100] = 200;
  pluck::gather_out(ctx, is_wanted, labels, /*axis=*/0, wanted);
  pluck::format_failure(ctx.failure(), message, sizeof message);
  std::printf("\nWith one label corrupted, the call is refused:\n  %s\n", message);
  return ctx.error() == pluck::Error::index_out_of_range ? 0 : 1;
}

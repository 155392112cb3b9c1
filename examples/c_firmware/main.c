// SPDX-License-Identifier: Apache-2.0
// pluck from C99, with no heap and no C++ library: finds the people in a segmentation network's
// output, draws the label map, and shows what a refused call says. The scores are synthetic.
#include <pluck/pluck_c.h>
#include <stdio.h>

enum { kClasses = 3, kHeight = 6, kWidth = 8, kPerson = 2, kMostHits = 16 };

static int8_t scores[kClasses][kHeight][kWidth];

// Stands in for the network: background everywhere, a floor, and a person of 2 by 3 pixels.
static void run_network(void) {
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      const bool on_person = y >= 2 && y < 5 && x >= 5 && x < 7;
      const int label = on_person ? kPerson : y == kHeight - 1;
      scores[label][y][x] = 100;
    }
  }
}

static void print_failure(const pluck_context* ctx) {
  char line[128];
  pluck_format_failure(pluck_context_failure(ctx), line, sizeof line);
  puts(line);
}

int main(void) {
  static const uint8_t glyphs[kClasses] = {'.', '_', '#'};
  static const uint8_t is_person[kClasses] = {[kPerson] = 1};
  static uint8_t label_data[kHeight][kWidth], picture_data[kHeight][kWidth];
  static uint8_t mask_data[kHeight][kWidth];
  static int16_t hit_data[kMostHits][2];

  // Views are checked once, when they are made, and serve every frame. The macros take each array's
  // length and dtype from its type.
  const pluck_view logits = PLUCK_VIEW(scores, PLUCK_SHAPE(kClasses, kHeight, kWidth));
  const pluck_view palette = PLUCK_VIEW(glyphs, PLUCK_SHAPE(kClasses));
  const pluck_view wanted = PLUCK_VIEW(is_person, PLUCK_SHAPE(kClasses));
  pluck_tensor labels = PLUCK_ROOM(label_data);
  pluck_tensor picture = PLUCK_ROOM(picture_data);
  pluck_tensor mask = PLUCK_ROOM(mask_data);
  pluck_tensor hits = PLUCK_ROOM(hit_data);

  run_network();
  pluck_context ctx = pluck_context_make(NULL, 0);
  pluck_argmax_out(&ctx, &logits, PLUCK_AXIS(0), &labels, NULL);
  pluck_gather_out(&ctx, &palette, &labels.view, 0, &picture, NULL);
  pluck_gather_out(&ctx, &wanted, &labels.view, 0, &mask, NULL);
  pluck_nonzero_out(&ctx, &mask.view, &hits, NULL, NULL);
  // After a failure the later calls return at once, so one check covers the chain.
  if (pluck_context_error(&ctx) != PLUCK_OK) {
    print_failure(&ctx);
    return 1;
  }

  for (int y = 0; y < kHeight; ++y) printf("%.*s\n", kWidth, (char*)picture_data[y]);
  const int found = (int)pluck_view_size(&hits.view, 0);
  printf("%d person pixels, the first at row %d, column %d (path: %s)\n", found, hit_data[0][0],
         hit_data[0][1], pluck_isa_name(pluck_context_isa(&ctx)));

  // A table that lacks the last class is refused, not read past its end...
  const pluck_view too_short = pluck_view_narrow(&palette, 0, 0, kClasses - 1);
  const pluck_error refusal = pluck_gather_out(&ctx, &too_short, &labels.view, 0, &picture, NULL);
  print_failure(&ctx);

  // ...unless the options say what to do instead.
  const pluck_gather_options options =
      PLUCK_GATHER_OPTIONS(.out_of_range = PLUCK_OUT_OF_RANGE_CLAMP);
  pluck_context_clear(&ctx);
  const pluck_error clamped =
      pluck_gather_out(&ctx, &too_short, &labels.view, 0, &picture, &options);

  const bool as_expected = found == 6 && hit_data[0][0] == 2 && hit_data[0][1] == 5 &&
                           refusal == PLUCK_ERROR_INDEX_OUT_OF_RANGE && clamped == PLUCK_OK &&
                           picture_data[2][5] == '_';
  return as_expected ? 0 : 1;
}

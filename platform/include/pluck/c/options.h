// C: naming only the fields of an options struct that you want.
//
// Each struct has a macro of its own name, in capitals. It takes designators in any order, and
// gives the other fields their defaults:
//
//     const pluck_sample_options options = PLUCK_SAMPLE_OPTIONS(.top_k = 40, .temperature = 0.7F);
//     pluck_topk_out(&ctx, &scores, 5, &values, &indices, &PLUCK_TOPK_OPTIONS(.axis = 0));
//
// A field that is named counts, even as 0: the macro sets its `has_` flag. Each value is evaluated
// once, and the result lives as long as the enclosing block. Give at least one field, no trailing
// comma, and a field that is a struct as one value, such as PLUCK_QUANTIZATION(0.5F, 3).
//
// The macros are for C, inside a function. Elsewhere, start from the struct's `_INIT` macro. Plain
// braces leave the other fields zero, which in some structs is not the default.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The rest is not for programs to use.

#ifdef __cplusplus

#define PLUCK_DETAIL_LITERAL(type) type
#define PLUCK_DETAIL_DEFINE_OPTIONS(name, init, FIELDS)

#else

#define PLUCK_DETAIL_LITERAL(type) (type)

// Listing the defaults and then the caller's designators would draw -Woverride-init, and could not
// set flags. So the designators fill a twin of the struct, in which a mark follows each field, and
// each is followed by a value for its mark. A mark is a struct so that it fits nowhere else.
typedef struct pluck_detail_mark {
  bool named;
} pluck_detail_mark;

// clang-format off
#define PLUCK_DETAIL_TWIN(type, field) type field; pluck_detail_mark field##_mark;
#define PLUCK_DETAIL_TAKE(type, field) if (twin->field##_mark.named) options.field = twin->field;
#define PLUCK_DETAIL_TAKE_FLAGGED(type, field) \
  PLUCK_DETAIL_TAKE(type, field) options.has_##field = twin->field##_mark.named;

#define PLUCK_DETAIL_DEFINE_OPTIONS(name, init, FIELDS)                                    \
  struct pluck_detail_##name {                                                             \
    FIELDS(PLUCK_DETAIL_TWIN, PLUCK_DETAIL_TWIN)                                           \
    struct { bool value; pluck_detail_mark mark; } pad_[20];                               \
  };                                                                                       \
  static inline pluck_##name pluck_detail_##name(const struct pluck_detail_##name* twin) { \
    pluck_##name options = init;                                                           \
    FIELDS(PLUCK_DETAIL_TAKE, PLUCK_DETAIL_TAKE_FLAGGED)                                   \
    return options;                                                                        \
  }

// The array makes the result an lvalue. Padding brings the designators up to twenty.
#define PLUCK_DETAIL_OPTIONS(name, ...)                                                       \
  ((pluck_##name[]){pluck_detail_##name(&(struct pluck_detail_##name){PLUCK_DETAIL_MARK_EACH( \
      (pluck_detail_mark){true}, __VA_ARGS__,                                                 \
      .pad_[0].value = 0, .pad_[1].value = 0, .pad_[2].value = 0, .pad_[3].value = 0,         \
      .pad_[4].value = 0, .pad_[5].value = 0, .pad_[6].value = 0, .pad_[7].value = 0,         \
      .pad_[8].value = 0, .pad_[9].value = 0, .pad_[10].value = 0, .pad_[11].value = 0,       \
      .pad_[12].value = 0, .pad_[13].value = 0, .pad_[14].value = 0, .pad_[15].value = 0,     \
      .pad_[16].value = 0, .pad_[17].value = 0, .pad_[18].value = 0, .pad_[19].value = 0)})}[0])

#define PLUCK_DETAIL_MARK_EACH(_, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, ...) \
  a, _, b, _, c, _, d, _, e, _, f, _, g, _, h, _, i, _, j, _,                                      \
  k, _, l, _, m, _, n, _, o, _, p, _, q, _, r, _, s, _, t, _
// clang-format on

#endif

// SPDX-License-Identifier: Apache-2.0
/// @file
/// How to set only some fields of an options struct in C.
///
/// Each options struct has a macro with the same name in capitals. The macro takes designated
/// initializers in any order, and gives the other fields their defaults:
///
///     const pluck_sample_options options = PLUCK_SAMPLE_OPTIONS(.top_k = 40, .temperature = 0.7F);
///     pluck_topk_out(&ctx, &scores, 5, &values, &indices, &PLUCK_TOPK_OPTIONS(.axis = 0));
///
/// A field that you name takes effect even if its value is 0, because the macro also sets the
/// field's `has_` flag. Each value is evaluated once, and the result lives until the end of the
/// enclosing block. Name at least one field, and do not end with a comma. Give a field that is
/// itself a struct as one value, such as `PLUCK_QUANTIZATION(0.5F, 3)`.
///
/// These macros work only in C, and only inside a function. Elsewhere, start from the struct's
/// `_INIT` macro. Plain braces set the other fields to zero, which in some structs is not the
/// default.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The rest of this file is internal.

#ifdef __cplusplus

#define PLUCK_DETAIL_LITERAL(type) type
#define PLUCK_DETAIL_DEFINE_OPTIONS(name, init, FIELDS)

#else

#define PLUCK_DETAIL_LITERAL(type) (type)

// Listing the defaults before the caller's designators would trigger -Woverride-init, and could not
// set the flags. The designators therefore fill a twin of the struct in which a marker follows each
// field, and the macro adds a value for that marker after each designator. The marker is a struct,
// so that its value cannot initialize anything else.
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

// The array makes the result an lvalue. The padding brings the number of designators up to 20.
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

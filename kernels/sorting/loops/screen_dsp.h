// SPDX-License-Identifier: Apache-2.0
// Screening a word of bytes with the Arm DSP instructions. See screen_scalar.isa.h.

inline Word skip_words(const Byte*& at, const Byte* end, const Screen<Byte>& screen) {
  const Word flip = repeat<Byte>(screen.flip);
  const Word limit = repeat<Byte>(screen.least - 1U);
  return skip_blocks<Word, 8>(at, end,
                              [=](Word word) { return word_excess<Byte>(word ^ flip, limit); });
}

// SPDX-License-Identifier: Apache-2.0
// The loops of the logical kernels. Any byte but 0 is true.

struct LogicalOp : MapOp<> {
  static constexpr bool kHasWordForm = true;
  static constexpr Word kOnes = repeat<Byte>(1);

  // In each byte, `mask != 0 ? yes : no`.
  static Word choose(Word mask, Word yes, Word no) {
    return select_at_least<Byte>(mask, kOnes, yes, no);
  }
};

struct And : LogicalOp {
  template <class V>
  V operator()(V a, V b) const {
    return vmin(vmin(a, b), splat_like(a, 1));
  }

  template <class Lane>
  Word on_words(Word a, Word b) const {
    return choose(a, choose(b, kOnes, 0), 0);
  }
};

struct Or : LogicalOp {
  template <class V>
  V operator()(V a, V b) const {
    return vmin(a | b, splat_like(a, 1));
  }

  template <class Lane>
  Word on_words(Word a, Word b) const {
    return choose(a | b, kOnes, 0);
  }
};

struct Not : LogicalOp {
  template <class V>
  V operator()(V x) const {
    return vmin(x, splat_like(x, 1)) ^ 1;
  }

  template <class Lane>
  Word on_words(Word x) const {
    return choose(x, 0, kOnes);
  }
};

constexpr MapLoop kAndLoop = map_loop<And, Byte, Byte, Byte>;
constexpr MapLoop kOrLoop = map_loop<Or, Byte, Byte, Byte>;
constexpr MapLoop kNotLoop = map_loop<Not, Byte, Byte>;

// SPDX-License-Identifier: Apache-2.0
// Look-ups in a table of bytes that lies in 16 of AArch64's registers. See dense_lookup.isa.h.

template <class Entry>
inline constexpr bool kHasVectorTable = sizeof(Entry) == 1;

template <class Entry>
struct VectorTable {
  void open(const Byte* first) {
    PLUCK_UNROLL(4)
    for (int i = 0; i < 4; ++i) quarters[i] = vld1q_u8_x4(first + 64 * i);
  }

  // A position outside a quarter leaves its lane as it is.
  Vec<uint8_t> operator[](Vec<uint8_t> at) const {
    uint8x16_t found = vqtbl4q_u8(quarters[0], native<uint8x16_t>(at));
    found = vqtbx4q_u8(found, quarters[1], native<uint8x16_t>(at - 64));
    found = vqtbx4q_u8(found, quarters[2], native<uint8x16_t>(at - 128));
    return from_native<uint8_t>(vqtbx4q_u8(found, quarters[3], native<uint8x16_t>(at - 192)));
  }

  uint8x16x4_t quarters[4];
};

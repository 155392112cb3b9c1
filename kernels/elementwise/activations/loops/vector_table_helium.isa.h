// SPDX-License-Identifier: Apache-2.0
// Table look-ups by Helium's gathers. See dense_lookup.isa.h.

template <class Entry>
inline constexpr bool kHasVectorTable = true;

template <class Entry>
struct VectorTable {
  void open(const Byte* first) {
    entries = reinterpret_cast<const Entry*>(first);
    gather_barrier();
  }

  Vec<Entry> operator[](Vec<Entry> at) const {
    if constexpr (sizeof(Entry) == 1) {
      return from_native<Entry>(vldrbq_gather_offset_u8(entries, native(at)));
    } else if constexpr (sizeof(Entry) == 2) {
      return from_native<Entry>(vldrhq_gather_shifted_offset_u16(entries, native(at)));
    } else {
      return from_native<Entry>(vldrwq_gather_shifted_offset_u32(entries, native(at)));
    }
  }

  const Entry* entries;
};

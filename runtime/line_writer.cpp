// SPDX-License-Identifier: Apache-2.0
#include "runtime/line_writer.h"

#include "platform/compiler.h"

namespace pluck::detail {
namespace {

// digits * 10^exponent
struct Decimal {
  std::uint64_t digits;
  int exponent;
};

// 2^exponent, to at least 35 bits and with digits below 2^39, so that a significand can scale it.
Decimal power_of_two(int exponent) {
  Decimal power{1, 0};
  for (; exponent > 0; --exponent) {
    if (power.digits >> 63 != 0) power = {power.digits / 10, power.exponent + 1};
    power.digits *= 2;
  }
  for (;; ++exponent) {
    while (power.digits >> 60 == 0) power = {power.digits * 10, power.exponent - 1};
    if (exponent == 0) break;
    power.digits /= 2;
  }
  while (power.digits >> 39 != 0) power = {power.digits / 10, power.exponent + 1};
  return power;
}

// Rounds a positive, finite float to ever fewer digits, while it stays nearer to them than its
// neighbours do.
Decimal short_decimal(std::uint32_t bits) {
  const auto biased = static_cast<int>(bits >> 23);
  const std::uint32_t fraction = bits & 0x7FFFFF;
  const Decimal ulp = power_of_two(greater(biased, 1) - 150);
  const std::uint64_t exact = ulp.digits * (biased != 0 ? fraction | 0x800000 : fraction);
  // A power of two has a nearer neighbour below. The margin covers the error of `ulp`.
  const std::uint64_t tolerance = (ulp.digits - ulp.digits / 256) >> (fraction == 0 ? 2 : 1);
  Decimal best{exact, ulp.exponent};
  for (std::uint64_t unit = 10; best.digits >= 10; unit *= 10) {
    const std::uint64_t digits = (exact + unit / 2) / unit;
    if (digits * unit + tolerance - exact > 2 * tolerance) break;
    best = {digits, best.exponent + 1};
  }
  return best;
}

}  // namespace

void LineWriter::put(char character) {
  if (length_ + 1 < size_) text_[length_] = character;
  ++length_;
}

void LineWriter::put(const char* words) {
  while (words != nullptr && *words != '\0') put(*words++);
}

void LineWriter::put_digits(std::uint64_t digits, int decimals) {
  char reversed[20];
  int count = 0;
  do {
    reversed[count++] = static_cast<char>('0' + digits % 10);
    digits /= 10;
  } while (digits != 0 || count <= decimals);
  while (count > 0) {
    if (count == decimals) put('.');
    put(reversed[--count]);
  }
}

void LineWriter::put_number(std::int64_t value, bool is_unsigned) {
  const bool is_negative = value < 0 && !is_unsigned;
  if (is_negative) put('-');
  const auto bits = static_cast<std::uint64_t>(value);
  put_digits(is_negative ? 0 - bits : bits, 0);
}

void LineWriter::put_float(float value) {
  constexpr std::uint32_t kInfinity = 0x7F800000;
  const auto bits = bit_cast<std::uint32_t>(value);
  const std::uint32_t magnitude = bits & INT32_MAX;
  if (magnitude > kInfinity) return put("nan");
  if (bits != magnitude) put('-');
  if (magnitude == kInfinity) return put("inf");
  if (magnitude == 0) return put('0');

  const Decimal decimal = short_decimal(magnitude);
  int decimals = 0;
  for (std::uint64_t rest = decimal.digits; rest >= 10; rest /= 10) ++decimals;
  const int exponent = decimal.exponent + decimals;
  if (exponent < -4 || exponent > 8) {
    put_digits(decimal.digits, decimals);
    put('e');
    put_number(exponent);
  } else {
    put_digits(decimal.digits, greater(-decimal.exponent, 0));
    for (int zeros = decimal.exponent; zeros > 0; --zeros) put('0');
  }
}

std::size_t LineWriter::finish() {
  if (size_ > 0) text_[lesser(length_, size_ - 1)] = '\0';
  return length_;
}

}  // namespace pluck::detail

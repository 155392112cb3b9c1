// SPDX-License-Identifier: Apache-2.0
// An RGB picture to draw on, which can be saved as a PNG without compression.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <initializer_list>

// Writes the chunks of a PNG file, with their checksums.
class PngChunks {
 public:
  explicit PngChunks(std::FILE* file) : file_(file) { std::fputs("\x89PNG\r\n\x1A\n", file); }

  void begin(const char (&type)[5], std::uint32_t length) {
    put_word(length);
    crc_ = ~0U;
    for (int i = 0; i < 4; ++i) put(static_cast<std::uint8_t>(type[i]));
  }
  void end() { put_word(~crc_); }

  // The low byte.
  void put(std::uint32_t value) {
    std::fputc(static_cast<int>(value & 255), file_);
    crc_ ^= value & 255;
    for (int bit = 0; bit < 8; ++bit) crc_ = crc_ >> 1 ^ ((crc_ & 1) != 0 ? 0xEDB88320 : 0);
  }
  void put_word(std::uint32_t word) {
    for (const int shift : {24, 16, 8, 0}) put(word >> shift);
  }

 private:
  std::FILE* file_;
  std::uint32_t crc_ = 0;
};

template <int kColumns, int kRows>
class Picture {
 public:
  void read_rgb565(const std::uint8_t* frame) {
    for (int i = 0; i < kRows * kColumns; ++i, frame += 2) {
      const int red = frame[1] >> 3, green = (frame[1] & 7) << 3 | frame[0] >> 5;
      const int blue = frame[0] & 31;
      set(i % kColumns, i / kColumns,
          (red * 33 >> 2) << 16 | (green * 65 >> 4) << 8 | blue * 33 >> 2);
    }
  }

  // Both corners are included. A colour is 0xRRGGBB.
  void fill(int x1, int y1, int x2, int y2, int color) {
    for (int y = std::max(y1, 0); y <= std::min(y2, kRows - 1); ++y) {
      for (int x = std::max(x1, 0); x <= std::min(x2, kColumns - 1); ++x) set(x, y, color);
    }
  }

  void outline(int x1, int y1, int x2, int y2, int color) {
    for (const int y : {y1, y2 - 1}) fill(x1, y, x2, y + 1, color);
    for (const int x : {x1, x2 - 1}) fill(x, y1, x + 1, y2, color);
  }

  bool write_png(const char* path) const {
    std::FILE* const file = std::fopen(path, "wb");
    if (file == nullptr) return false;
    PngChunks png(file);
    png.begin("IHDR", 13);
    png.put_word(kColumns);
    png.put_word(kRows);
    for (const unsigned field : {8U, 2U, 0U, 0U, 0U}) png.put(field);  // 8-bit RGB.
    png.end();

    // A zlib stream, with a stored block for each row.
    png.begin("IDAT", 2 + kRows * (5 + kRowBytes) + 4);
    png.put(0x78);
    png.put(0x01);
    std::uint32_t sum = 1, sum_of_sums = 0;
    for (const auto& row : rows_) {
      png.put(&row == &rows_[kRows - 1] ? 1 : 0);
      for (const std::uint32_t byte : {kRowBytes, kRowBytes >> 8, ~kRowBytes, ~kRowBytes >> 8}) {
        png.put(byte);
      }
      for (const std::uint8_t byte : row) {
        png.put(byte);
        sum = (sum + byte) % 65521;
        sum_of_sums = (sum_of_sums + sum) % 65521;
      }
    }
    png.put_word(sum_of_sums << 16 | sum);
    png.end();

    png.begin("IEND", 0);
    png.end();
    const bool is_whole = std::ferror(file) == 0;
    return std::fclose(file) == 0 && is_whole;
  }

 private:
  // A row of a PNG starts with its filter, which is 0 here.
  static constexpr std::uint32_t kRowBytes = 1 + 3 * kColumns;

  void set(int x, int y, int color) {
    for (int i = 0; i < 3; ++i) {
      rows_[y][1 + 3 * x + i] = static_cast<std::uint8_t>(color >> (16 - 8 * i));
    }
  }

  std::uint8_t rows_[std::size_t{kRows}][kRowBytes] = {};
};

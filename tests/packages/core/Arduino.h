// SPDX-License-Identifier: Apache-2.0
// As much of an Arduino core as the example needs, with the macros that trouble C++ libraries.
#pragma once

#include <stdint.h>
#include <stdio.h>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) < (b) ? (b) : (a))
#define abs(x) ((x) < 0 ? -(x) : (x))
#define round(x) ((long)((x) < 0 ? -0.5 + (x) : 0.5 + (x)))
#define bit(number) (1UL << (number))
#define word(...) makeWord(__VA_ARGS__)

struct SerialPort {
  void begin(long /*baud*/) {}
  explicit operator bool() const { return true; }
  void print(const char* text) { fputs(text, stdout); }
  void print(int number) { printf("%d", number); }
  void println(const char* text) { puts(text); }
};
inline SerialPort Serial;

void setup();
void loop();

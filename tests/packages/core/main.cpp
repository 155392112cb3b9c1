// SPDX-License-Identifier: Apache-2.0
#include "Arduino.h"

extern "C" int check_package();

int main() {
  setup();
  loop();
  return check_package();
}

# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# The Python environment of tools/lib/bindings.

# Pinned, because the output is compared byte for byte.
use_generator() {
  need python3:python3
  use_python generate cxxheaderparser==2.2.0 clang-format==14.0.6
}

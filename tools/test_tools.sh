# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test tools
# Tests ./dev itself, the checks of `./dev lint` and the gates of `./dev figures`.

need python3:python3 clang++:clang clang-tidy:clang-tidy
python3 -B -m unittest discover --start-directory tests/tools

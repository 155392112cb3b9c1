// SPDX-License-Identifier: Apache-2.0
// Catch2, in whichever major version the build found. Use what versions 2 and 3 share.
#pragma once

#ifdef PLUCK_CATCH2_V3
#include <catch2/catch_all.hpp>
#else
// Leaving out what no test uses shortens every file's compilation.
#define CATCH_CONFIG_DISABLE_MATCHERS
#define CATCH_CONFIG_FAST_COMPILE
#include <catch2/catch.hpp>
#endif

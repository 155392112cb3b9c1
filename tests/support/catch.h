// Catch2, in whichever major version the build found. Use what versions 2 and 3 share.
#pragma once

#ifdef PLUCK_CATCH2_V3
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

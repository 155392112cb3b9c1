# SPDX-License-Identifier: Apache-2.0
# Settings for working on pluck itself. A parent project never sees them.

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 17 CACHE STRING "The C++ standard")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

# With paths made relative, presets and checkouts share every object whose flags agree.
find_program(PLUCK_CCACHE ccache)
if(PLUCK_CCACHE AND CMAKE_HOST_UNIX)
  foreach(language C CXX)
    set(CMAKE_${language}_COMPILER_LAUNCHER
        env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1
        CCACHE_SLOPPINESS=pch_defines,time_macros "${PLUCK_CCACHE}")
  endforeach()
endif()

# SPDX-License-Identifier: Apache-2.0
cmake_minimum_required(VERSION 3.21)
# CMake's own error for this, "No known features for CXX compiler", does not name the cure.
if(CMAKE_C_COMPILER_LOADED AND NOT CMAKE_CXX_COMPILER_LOADED)
  message(WARNING "pluck is a C++ library, so a project that links it must enable C++, even if its "
                  "own code is all C: write project(${PROJECT_NAME} LANGUAGES C CXX).")
endif()
include(cmake/version.cmake)
project(pluck VERSION ${pluck_version} LANGUAGES C CXX
        DESCRIPTION "Tensor indexing and selection kernels for firmware, without a heap")

include(GNUInstallDirs)
include(cmake/options.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/development.cmake)
endif()
include(cmake/library.cmake)
if(PLUCK_INSTALL)
  include(cmake/install.cmake)
endif()

# integrations/<name> needs another project's headers, so it is built only with PLUCK_WITH_<NAME>.
file(GLOB integrations CONFIGURE_DEPENDS integrations/*/CMakeLists.txt)
foreach(list_file IN LISTS integrations)
  cmake_path(GET list_file PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  string(TOUPPER "PLUCK_WITH_${name}" switch)
  option(${switch} "Build integrations/${name}" OFF)
  if(${switch})
    add_subdirectory("${folder}")
  endif()
endforeach()

if(PLUCK_BUILD_TESTS)
  enable_testing()
  include(cmake/programs.cmake)
  add_subdirectory(toolchains/board)
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
if(PLUCK_PRECOMPILE_HEADERS)
  include(cmake/precompile.cmake)
endif()

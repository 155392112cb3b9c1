# SPDX-License-Identifier: Apache-2.0
# The shared library through which Python calls pluck. Building it needs DLPack's header.

if(NOT TARGET pluck_thread_pool OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_library(pluck_shim MODULE EXCLUDE_FROM_ALL shim.cpp shim_presets.cpp)
set_target_properties(pluck_shim PROPERTIES PREFIX "" SUFFIX .so
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(pluck_shim PRIVATE "${PROJECT_SOURCE_DIR}"
                           "${PROJECT_SOURCE_DIR}/integrations/dlpack/include")
target_compile_options(pluck_shim PRIVATE -O1)
target_link_libraries(pluck_shim PRIVATE pluck_thread_pool)
pluck_enable_warnings(pluck_shim)

# With its symbols hidden, the library's usual objects serve, if they are position-independent.
target_link_options(pluck_shim PRIVATE $<$<NOT:$<PLATFORM_ID:Darwin>>:LINKER:--exclude-libs,ALL>)
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__PIC__ "" PLUCK_PIC_BY_DEFAULT)
if(NOT PLUCK_PIC_BY_DEFAULT)
  set_target_properties(pluck pluck_thread_pool PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

# SPDX-License-Identifier: Apache-2.0
# The shared library through which Python runs what comes before and after each network.

if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_library(pluck_pipelines MODULE EXCLUDE_FROM_ALL pipeline_steps.cpp)
set_target_properties(pluck_pipelines PROPERTIES PREFIX "" SUFFIX .so
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(pluck_pipelines PRIVATE pluck)
pluck_enable_warnings(pluck_pipelines)
# As for pluck_shim, hidden symbols let the library's usual objects serve.
target_link_options(pluck_pipelines PRIVATE
                    $<$<NOT:$<PLATFORM_ID:Darwin>>:LINKER:--exclude-libs,ALL>)

# SPDX-License-Identifier: Apache-2.0
# A program written against the ExecuTorch adapter of release 0.2, for a project that has added pluck
# with PLUCK_WITH_EXECUTORCH. Never edit it: if it stops building or passing, so have users' programs.

add_executable(pluck_compatibility_executorch main.cpp)
target_link_libraries(pluck_compatibility_executorch PRIVATE pluck::executorch)

# A selective build names this file.
if(NOT EXISTS "${pluck_SOURCE_DIR}/integrations/executorch/arithmetic.yaml")
  message(FATAL_ERROR "integrations/executorch/arithmetic.yaml has moved")
endif()

# SPDX-License-Identifier: Apache-2.0
# The target pluck::executorch, over an ExecuTorch that is part of the build or installed.

if(NOT TARGET executorch_core AND NOT TARGET executorch::runtime)
  find_package(executorch CONFIG REQUIRED)
endif()
if(TARGET executorch_core)
  set(runtime executorch_core)
elseif(TARGET executorch::runtime)
  set(runtime executorch::runtime)
else()
  message(FATAL_ERROR "ExecuTorch gave no runtime target. That of its wheel needs CMake 3.28.")
endif()
if(PLUCK_MAX_RANK LESS 16)
  message(STATUS "pluck: PLUCK_MAX_RANK is ${PLUCK_MAX_RANK}, below ExecuTorch's limit of 16")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pluck_add_library(pluck_executorch executorch LAYERS integrations/executorch SOURCES ${sources})
target_link_libraries(pluck_executorch PUBLIC pluck ${runtime})

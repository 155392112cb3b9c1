# SPDX-License-Identifier: Apache-2.0
# <pluck/dlpack.h>, with whichever version of DLPack's header is installed. tests/frameworks tries it
# on the capsules of NumPy and PyTorch.

find_path(PLUCK_DLPACK_INCLUDE_DIR dlpack/dlpack.h)
if(CMAKE_CROSSCOMPILING OR NOT PLUCK_DLPACK_INCLUDE_DIR)
  return()
endif()

pluck_add_suite(dlpack FOLDERS . PRESETS host)
pluck_add_program(pluck_compatibility_dlpack ../compatibility/v0_2_adapters/dlpack/main.cpp)
if(PLUCK_PRESET STREQUAL "host")
  pluck_add_test(compatibility_dlpack pluck_compatibility_dlpack)
endif()
foreach(target pluck_dlpack_tests pluck_compatibility_dlpack)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/integrations/dlpack/include")
  target_include_directories(${target} SYSTEM PRIVATE "${PLUCK_DLPACK_INCLUDE_DIR}")
endforeach()

# <pluck/dlpack.h>, with whichever version of DLPack's header is installed. tests/frameworks tries it
# on the capsules of NumPy and PyTorch.

find_path(PLUCK_DLPACK_INCLUDE_DIR dlpack/dlpack.h)
if(CMAKE_CROSSCOMPILING OR NOT PLUCK_DLPACK_INCLUDE_DIR)
  return()
endif()

pluck_add_suite(dlpack FOLDERS . PRESETS host)
target_include_directories(pluck_dlpack_tests PRIVATE
                           "${PROJECT_SOURCE_DIR}/integrations/dlpack/include")
target_include_directories(pluck_dlpack_tests SYSTEM PRIVATE "${PLUCK_DLPACK_INCLUDE_DIR}")

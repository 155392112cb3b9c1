# SPDX-License-Identifier: Apache-2.0
# The target pluck::tflm, over the firmware's own TensorFlow Lite Micro.

set(PLUCK_TFLM_TARGET "" CACHE STRING
    "The target that gives TensorFlow Lite Micro's include folders and definitions")
if(NOT PLUCK_TFLM_TARGET)
  message(FATAL_ERROR "Set PLUCK_TFLM_TARGET to the target of TensorFlow Lite Micro.")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pluck_add_library(pluck_tflm tflm LAYERS integrations/tflm SOURCES ${sources})
target_link_libraries(pluck_tflm PUBLIC pluck ${PLUCK_TFLM_TARGET})
# TFLM's headers do not pass pluck's warnings.
target_include_directories(pluck_tflm SYSTEM PRIVATE
                           "$<TARGET_PROPERTY:${PLUCK_TFLM_TARGET},INTERFACE_INCLUDE_DIRECTORIES>")

# SPDX-License-Identifier: Apache-2.0
# The target pluck::dlpack, which provides <pluck/dlpack.h>. Its users bring <dlpack/dlpack.h>.

add_library(pluck_dlpack INTERFACE)
add_library(pluck::dlpack ALIAS pluck_dlpack)
set_target_properties(pluck_dlpack PROPERTIES EXPORT_NAME dlpack)
target_include_directories(pluck_dlpack INTERFACE
                           "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(pluck_dlpack INTERFACE pluck)

if(PLUCK_INSTALL)
  install(TARGETS pluck_dlpack EXPORT pluck)
  install(DIRECTORY include/ TYPE INCLUDE)
endif()

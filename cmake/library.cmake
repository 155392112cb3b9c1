# SPDX-License-Identifier: Apache-2.0
# The targets pluck::pluck and pluck::thread_pool.

function(pluck_enable_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                         $<$<BOOL:${PLUCK_WERROR}>:-Werror>)
  # GCC notes, for 32-bit Arm, how argument passing changed in GCC 7.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
endfunction()

# A static library with pluck's flags, and public headers in include/ under each of LAYERS.
function(pluck_add_library target export_name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LAYERS;SOURCES")
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(pluck::${export_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${export_name})
  target_compile_features(${target} PUBLIC cxx_std_17)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  foreach(layer IN LISTS arg_LAYERS)
    target_include_directories(${target} PUBLIC
                               "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${layer}/include>")
  endforeach()
  pluck_enable_warnings(${target})
  # Unoptimised kernels take about ten times the stack, which a firmware's tasks do not have.
  set(left_alone MinSizeRel)
  if(NOT PLUCK_OPTIMIZE_DEBUG)
    string(APPEND left_alone ",Debug")
  endif()
  target_compile_options(${target} PRIVATE
    $<$<NOT:$<CONFIG:${left_alone}>>:$<IF:$<BOOL:${PLUCK_PREFER_SIZE}>,-Os,-O2>>
    -fno-exceptions -fno-rtti -ffp-contract=off -ffunction-sections -fdata-sections)
  # The x87 keeps excess precision, which would make float results differ from other targets'.
  if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|x86|x86_64|AMD64)$")
    target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
  endif()
  # GCC spills AVX registers with aligned moves, but cannot align the stack for them on Win64.
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS platform/*.cpp runtime/*.cpp kernels/*.cpp)
file(GLOB pool_sources CONFIGURE_DEPENDS platform/posix/*.cpp)
list(REMOVE_ITEM sources ${pool_sources})

pluck_add_library(pluck pluck LAYERS platform runtime kernels SOURCES ${sources})
target_compile_definitions(pluck PUBLIC ${pluck_definitions})

if(pool_sources AND UNIX AND NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  find_package(Threads)
  if(CMAKE_USE_PTHREADS_INIT)
    pluck_add_library(pluck_thread_pool thread_pool LAYERS platform/posix SOURCES ${pool_sources})
    target_link_libraries(pluck_thread_pool PUBLIC pluck Threads::Threads)
  endif()
endif()

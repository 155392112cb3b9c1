# SPDX-License-Identifier: Apache-2.0
# Cortex-M55 compiled by Clang, against the headers of arm-none-eabi-gcc, which also links.
set(pluck_use_clang ON)
include("${CMAKE_CURRENT_LIST_DIR}/cortex-m55.cmake")
set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)

# For link-time optimisation, GCC's linker reads Clang's objects through LLVM's plugin.
execute_process(COMMAND clang -print-resource-dir OUTPUT_VARIABLE pluck_clang_dir
                OUTPUT_STRIP_TRAILING_WHITESPACE)
get_filename_component(pluck_lto_plugin "${pluck_clang_dir}/../../LLVMgold.so" ABSOLUTE)
set(pluck_lto_flags "")
if(EXISTS "${pluck_lto_plugin}")
  set(pluck_lto_flags "-Wl,-plugin,\"${pluck_lto_plugin}\",-plugin-opt=mcpu=cortex-m55")
  string(APPEND pluck_lto_flags ",-plugin-opt=-float-abi=hard")
endif()

separate_arguments(pluck_cpu_arguments UNIX_COMMAND "${pluck_cpu_flags}")
function(pluck_pair_with_gcc language driver source_kind)
  execute_process(COMMAND ${driver} ${pluck_cpu_arguments} -x ${source_kind} -E -Wp,-v /dev/null
                  OUTPUT_QUIET ERROR_VARIABLE report COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "\n /[^\n]+" folders "${report}")
  # Clang has its own intrinsics and stddef.h.
  list(FILTER folders EXCLUDE REGEX "/[0-9.]+/include(-fixed)?$")
  set(flags "${CMAKE_${language}_FLAGS_INIT} -fshort-enums -nostdlibinc")
  foreach(folder IN LISTS folders)
    string(STRIP "${folder}" folder)
    string(APPEND flags " -idirafter \"${folder}\"")
  endforeach()
  set(CMAKE_${language}_FLAGS_INIT "${flags}" PARENT_SCOPE)
  set(CMAKE_${language}_COMPILER_TARGET arm-none-eabi PARENT_SCOPE)
  set(CMAKE_${language}_LINK_EXECUTABLE "${driver} ${pluck_cpu_flags} -Wl,-z,noexecstack \
${pluck_lto_flags} <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>" PARENT_SCOPE)
endfunction()
pluck_pair_with_gcc(C arm-none-eabi-gcc c)
pluck_pair_with_gcc(CXX arm-none-eabi-g++ c++)

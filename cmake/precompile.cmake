# SPDX-License-Identifier: Apache-2.0
# Precompiled headers, which are a third of the time of a build. Only system headers are in them, so
# an edit recompiles no more than it would without, and the objects are the same.

# Gives `target`, if it exists, the headers in ARGN.
function(pluck_precompile target)
  if(NOT TARGET ${target})
    return()
  endif()
  list(TRANSFORM ARGN REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
  target_precompile_headers(${target} PRIVATE ${ARGN})
  # ccache needs these to see a precompiled header, and to find that it has not changed.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fpch-preprocess>
                         "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()

foreach(target pluck pluck_aligned)
  pluck_precompile(${target} cmake/system_headers.h)
endforeach()
foreach(target pluck_test_support pluck_references)
  pluck_precompile(${target} algorithm array cmath cstring functional optional string vector)
endforeach()
# It pays from about three sources on.
foreach(suite unit property posix)
  pluck_precompile(pluck_${suite}_tests tests/support/catch.h)
endforeach()

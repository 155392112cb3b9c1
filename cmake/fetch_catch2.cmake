# SPDX-License-Identifier: Apache-2.0
# Usage: cmake -DHEADER=<file> -P fetch_catch2.cmake
# Downloads Catch2 2's single header. A failure leaves no file that a later build would trust.

file(DOWNLOAD https://github.com/catchorg/Catch2/releases/download/v2.13.10/catch.hpp
     "${HEADER}.part" STATUS status)
list(GET status 1 reason)
file(SHA256 "${HEADER}.part" hash)
if(NOT hash STREQUAL "3725c0f0a75f376a5005dde31ead0feb8f7da7507644c201b814443de8355170")
  message(FATAL_ERROR "The download of Catch2 2.13.10's catch.hpp failed, or gave another file "
                      "(${reason}). Name a copy with -DPLUCK_CATCH2_HEADER=<file>.")
endif()
file(RENAME "${HEADER}.part" "${HEADER}")

# SPDX-License-Identifier: Apache-2.0
# Reads `pluck_version` from <pluck/config.h>, the one place where it is written.

set(config_header "${CMAKE_CURRENT_LIST_DIR}/../platform/include/pluck/config.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${config_header}")
file(STRINGS "${config_header}" pluck_version REGEX "^#define PLUCK_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM pluck_version REPLACE ".* " "")
list(JOIN pluck_version . pluck_version)

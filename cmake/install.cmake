# SPDX-License-Identifier: Apache-2.0
# Install rules, the CMake and pkg-config packages, and CPack archives.

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/pluck")

set(libraries pluck)
set(header_dirs platform/include/ runtime/include/ kernels/include/)
set(has_thread_pool OFF)
if(TARGET pluck_thread_pool)
  list(APPEND libraries pluck_thread_pool)
  list(APPEND header_dirs platform/posix/include/)
  set(has_thread_pool ON)
endif()
add_custom_target(pluck_libraries DEPENDS ${libraries})
install(TARGETS ${libraries} EXPORT pluck INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY ${header_dirs} TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT pluck NAMESPACE pluck:: FILE pluck-targets.cmake DESTINATION "${package_dir}")
configure_file(cmake/pluck-config.cmake.in pluck-config.cmake @ONLY)
write_basic_package_version_file(pluck-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/pluck-config.cmake"
              "${PROJECT_BINARY_DIR}/pluck-config-version.cmake" DESTINATION "${package_dir}")

# pluck.pc finds its folders from its own place, so that an installed tree can be moved.
foreach(kind LIBDIR INCLUDEDIR)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_${kind}
             BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" OUTPUT_VARIABLE pc_${kind})
endforeach()
list(JOIN pluck_definitions " -D" pc_definitions)
configure_file(cmake/pluck.pc.in pluck.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/pluck.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_SOURCE_DIR}/build/")
  include(CPack)
endif()

if(PLUCK_BOARD)
  add_test(NAME audit COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/audit.sh" $<TARGET_FILE:pluck>)
endif()

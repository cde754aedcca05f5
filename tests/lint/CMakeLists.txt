if(NOT TESELA_SANITIZE)
  add_test(NAME test_lint_layout COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_lint_layout.py)
endif()

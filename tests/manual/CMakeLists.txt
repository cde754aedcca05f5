foreach(name test_tutorial test_examples test_pages_of_manual)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py ${PROJECT_BINARY_DIR})
endforeach()

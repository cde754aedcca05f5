foreach(console gba nds)
  add_executable(input-latency-${console} input_latency.c)
  target_link_libraries(input-latency-${console} PRIVATE ${console}_session)
endforeach()
target_compile_definitions(input-latency-gba PRIVATE COUNTS_CYCLES)

add_executable(input-latency-arduino input_latency_arduino.c)
target_link_libraries(input-latency-arduino PRIVATE arduino_machine)

# Its figures would mean nothing under the sanitizers.
if(NOT TESELA_SANITIZE)
  add_test(NAME bench_runs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run --quick --build ${PROJECT_BINARY_DIR})
endif()

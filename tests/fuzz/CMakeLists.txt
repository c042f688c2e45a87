add_library(tendril_fuzz_targets STATIC targets.cpp variations.cpp viewer.cpp)
tendril_configure(tendril_fuzz_targets)
target_link_libraries(tendril_fuzz_targets PRIVATE tendril::server tendril::triangles tendril_test_helpers fmt::fmt)

# An object library in every build, so that it is compiled and linted with the rest.
add_library(tendril_libfuzzer OBJECT libfuzzer.cpp)
tendril_configure(tendril_libfuzzer)

if(CMAKE_CXX_FLAGS_DEBUG MATCHES fuzzer-no-link)
  add_executable(fuzzer)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzzer PRIVATE tendril_libfuzzer tendril_fuzz_targets)
endif()

add_subdirectory(replay)

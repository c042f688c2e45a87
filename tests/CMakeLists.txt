find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
include(GoogleTest)

add_custom_target(unit_tests)

# One program, build/PRESET/tests/MODULE_tests, from the C++ files in this folder.
function(tendril_tests module)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(TENDRIL_PINNED_TESTS_ONLY)
    foreach(source IN LISTS sources)
      file(STRINGS ${source} pinned REGEX "Pinned")
      if(source MATCHES "_test\\.cpp$" AND NOT pinned)
        set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
      endif()
    endforeach()
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  endif()
  add_executable(${module}_tests ${sources})
  # The command line's tests run the whole program, which is too slow under the sanitizers.
  set(label command)
  if(NOT module STREQUAL cli)
    set(label unit)
    add_dependencies(unit_tests ${module}_tests)
  endif()
  tendril_configure(${module}_tests)
  set_target_properties(${module}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                   ${PROJECT_BINARY_DIR}/tests)
  # Optimising GoogleTest's macros costs more time than it saves.
  target_compile_options(${module}_tests PRIVATE -O0)
  target_link_libraries(${module}_tests PRIVATE ${ARGN} tendril_test_helpers GTest::gmock_main
                                                fmt::fmt nlohmann_json::nlohmann_json)
  gtest_discover_tests(${module}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       TEST_PREFIX ${module}. PROPERTIES TIMEOUT 300 LABELS ${label})
endfunction()

file(GLOB helper_sources CONFIGURE_DEPENDS helpers/*.cpp)
add_library(tendril_test_helpers STATIC ${helper_sources})
tendril_configure(tendril_test_helpers)
target_link_libraries(tendril_test_helpers PUBLIC tendril::compare GTest::gmock)
set_source_files_properties(helpers/folders.cpp PROPERTIES COMPILE_DEFINITIONS
                            TENDRIL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

foreach(module IN LISTS tendril_modules ITEMS core formats allocation)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${module}/CMakeLists.txt)
    add_subdirectory(${module})
  endif()
endforeach()
if(TENDRIL_SERVER)
  add_subdirectory(fuzz)
endif()

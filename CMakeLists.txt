cmake_minimum_required(VERSION 3.25)
project(tendril VERSION 0.1.0 LANGUAGES CXX)

option(TENDRIL_TESTS "Build the tests, examples and benchmarks" OFF)
option(TENDRIL_PINNED_TESTS_ONLY "Leave out the test files that pin no hash" OFF)
option(TENDRIL_SERVER "Build `tendril serve`" ON)
option(TENDRIL_WERROR "Treat warnings as errors" OFF)

include(cmake/modules.cmake)
include(cmake/embed.cmake)

# In the order that data flows: a module uses only those before it.
set(tendril_modules support raster sim golden server cli)
if(NOT TENDRIL_SERVER)
  list(REMOVE_ITEM tendril_modules server)
endif()
foreach(module IN LISTS tendril_modules)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${module}/CMakeLists.txt)
    add_subdirectory(${module})
  endif()
endforeach()

if(TENDRIL_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(bench/peers)
  add_subdirectory(bench/sim)
endif()

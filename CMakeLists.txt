cmake_minimum_required(VERSION 3.25)
project(tendril VERSION 0.1.0 LANGUAGES CXX)

option(TENDRIL_TESTS "Build the tests, examples and benchmarks" OFF)
option(TENDRIL_WERROR "Treat warnings as errors" OFF)

include(cmake/modules.cmake)
include(cmake/embed.cmake)

# In the order that data flows: a module uses only those before it.
foreach(module support raster sim golden server cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${module}/CMakeLists.txt)
    add_subdirectory(${module})
  endif()
endforeach()

if(TENDRIL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

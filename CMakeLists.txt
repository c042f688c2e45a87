cmake_minimum_required(VERSION 3.25)
project(tendril VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "2D physics simulation and CPU rasterizer with a live preview and image tests")

option(TENDRIL_PROGRAM "Build the `tendril` command as well as the libraries" ${PROJECT_IS_TOP_LEVEL})
option(TENDRIL_SERVER "Give that command `tendril serve`" ON)
option(TENDRIL_TESTS "Build the tests, examples and benchmarks" OFF)
option(TENDRIL_PINNED_TESTS_ONLY "Leave out the test files that pin no hash" OFF)
option(TENDRIL_WERROR "Treat warnings as errors" OFF)

include(cmake/modules.cmake)
include(cmake/embed.cmake)

# In the order that data flows: a module uses only those before it.
set(tendril_modules support raster sim authoring golden server cli)
if(NOT TENDRIL_PROGRAM)
  list(REMOVE_ITEM tendril_modules authoring server cli)
elseif(NOT TENDRIL_SERVER)
  list(REMOVE_ITEM tendril_modules server)
endif()
foreach(module IN LISTS tendril_modules)
  add_subdirectory(${module})
endforeach()
foreach(library support system canvas renderer box2d clipper sim_core)
  tendril_relocatable(tendril_${library})
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(TENDRIL_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(bench/peers)
  add_subdirectory(bench/sim)
endif()

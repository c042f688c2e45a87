# A user's project. With TENDRIL_URL it fetches Tendril; without, it finds an installed one.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
enable_testing()

if(TENDRIL_URL)
  include(FetchContent)
  FetchContent_Declare(tendril GIT_REPOSITORY ${TENDRIL_URL} GIT_TAG ${TENDRIL_COMMIT})
  FetchContent_MakeAvailable(tendril)
else()
  find_package(tendril 0.1 REQUIRED)
endif()

add_executable(draw ../../../examples/draw.cpp)
target_link_libraries(draw PRIVATE tendril::raster)

add_executable(swing ../../../examples/swing.cpp)
target_link_libraries(swing PRIVATE tendril::sim)

# A user's project in C, which needs only the runtime.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C CXX)
find_package(tendril 0.1 REQUIRED)

add_executable(play ../../games/play.c)
set_target_properties(play PROPERTIES C_STANDARD 99)
target_link_libraries(play PRIVATE tendril::runtime)

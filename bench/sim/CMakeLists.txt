find_package(fmt REQUIRED)

add_executable(sim_bench sim_bench.cpp)
tendril_configure(sim_bench)
target_link_libraries(sim_bench PRIVATE tendril::sim fmt::fmt)

add_executable(level_bench level_bench.cpp)
tendril_configure(level_bench)
target_link_libraries(level_bench PRIVATE tendril::sim fmt::fmt)

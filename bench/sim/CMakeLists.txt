find_package(fmt REQUIRED)

add_executable(sim_bench sim_bench.cpp)
tendril_configure(sim_bench)
target_link_libraries(sim_bench PRIVATE tendril::sim fmt::fmt)

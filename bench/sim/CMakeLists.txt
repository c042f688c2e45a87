find_package(fmt REQUIRED)

foreach(name sim_bench hydra_bench level_bench)
  add_executable(${name} ${name}.cpp)
  tendril_configure(${name})
  target_link_libraries(${name} PRIVATE tendril::authoring fmt::fmt)
endforeach()

# It links the simulation's core and nothing else of Tendril.
add_executable(core_alone core_alone.cpp)
tendril_configure(core_alone)
target_link_libraries(core_alone PRIVATE tendril::sim_core)
add_test(NAME core.steps_and_draws_from_memory COMMAND core_alone)
add_test(NAME core.needs_no_files_threads_codecs_or_renderer COMMAND ${CMAKE_NM} -C $<TARGET_FILE:core_alone>)
set_tests_properties(
  core.needs_no_files_threads_codecs_or_renderer
  PROPERTIES PASS_REGULAR_EXPRESSION "tendril::World::step"
             FAIL_REGULAR_EXPRESSION "filesystem|std::thread|pthread_create| (png|jpeg)_|hwy::|Renderer|YAML::| (FT|XML)_")

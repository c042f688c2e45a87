tendril_tests(runtime tendril::runtime tendril::authoring)

add_test(NAME runtime.needs_no_files_yaml_fonts_or_codecs COMMAND ${CMAKE_NM} -C $<TARGET_FILE:tendril_runtime>)
set_tests_properties(
  runtime.needs_no_files_yaml_fonts_or_codecs
  PROPERTIES PASS_REGULAR_EXPRESSION "tendril_world_step"
             FAIL_REGULAR_EXPRESSION "filesystem|YAML::| (FT|XML|png|jpeg|hb)_")

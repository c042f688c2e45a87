find_package(CLI11 2 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
if(NOT TENDRIL_SERVER)
  list(FILTER sources EXCLUDE REGEX "/serve\\.cpp$")
  set_source_files_properties(src/registry.cpp PROPERTIES COMPILE_DEFINITIONS TENDRIL_NO_SERVER)
endif()
add_executable(tendril ${sources})
tendril_configure(tendril)
tendril_unify(tendril)
# These are built last, and two units keep two cores busy.
set_source_files_properties(src/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(tendril PRIVATE $<$<CONFIG:Release>:-Og>) # it only turns flags into calls
set_target_properties(tendril PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(tendril PRIVATE tendril::golden $<TARGET_NAME_IF_EXISTS:tendril::server>
                                      CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

add_executable(launcher EXCLUDE_FROM_ALL launcher/launcher.cpp)
tendril_configure(launcher)
target_link_options(launcher PRIVATE -static -s)

find_package(CLI11 2 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(tendril ${sources})
tendril_configure(tendril)
set_target_properties(tendril PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(tendril PRIVATE tendril::raster $<TARGET_NAME_IF_EXISTS:tendril::sim> $<TARGET_NAME_IF_EXISTS:tendril::golden>
                                      $<TARGET_NAME_IF_EXISTS:tendril::server> CLI11::CLI11 fmt::fmt
                                      nlohmann_json::nlohmann_json)

# Without the sim module, only draw lists work.
if(NOT TARGET tendril::sim)
  file(GLOB export_sources ${PROJECT_SOURCE_DIR}/sim/src/export/*.cpp)
  target_sources(tendril PRIVATE ${export_sources})
  target_include_directories(tendril PRIVATE ${PROJECT_SOURCE_DIR}/sim/include)
  target_link_options(tendril PRIVATE -no-pie -Wl,--unresolved-symbols=ignore-all)
endif()

find_package(fmt REQUIRED)

# Comparing pictures needs no simulation, so the GoogleTest matchers have a library of their own.
file(GLOB compare_sources CONFIGURE_DEPENDS src/compare/*.cpp)
tendril_module(compare ${compare_sources})
# GCC vectorises loops of unknown length only at -O3.
target_compile_options(tendril_compare PRIVATE $<$<CONFIG:Release>:-O3>)
target_link_libraries(tendril_compare PUBLIC tendril::raster PRIVATE fmt::fmt)

if(NOT TENDRIL_PROGRAM)
  return()
endif()

find_package(nlohmann_json 3 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(REMOVE_ITEM sources ${compare_sources})
tendril_module(golden ${sources})
target_compile_options(tendril_golden PRIVATE $<$<CONFIG:Release>:-Og>) # its time goes on drawing
target_link_libraries(tendril_golden PUBLIC tendril::compare tendril::authoring tendril::system
                      PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/src/report/page)
tendril_embed(tendril_golden report_page_files ${page} ${page}/report.css ${page}/report.js)

find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

# Comparing pictures needs no simulation, so the GoogleTest matchers have a library of their own.
file(GLOB compare_sources CONFIGURE_DEPENDS src/compare/*.cpp)
add_library(tendril_compare STATIC ${compare_sources})
add_library(tendril::compare ALIAS tendril_compare)
tendril_configure(tendril_compare)
target_include_directories(tendril_compare
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# GCC vectorises loops of unknown length only at -O3.
target_compile_options(tendril_compare PRIVATE $<$<CONFIG:Release>:-O3>)
target_link_libraries(tendril_compare PUBLIC tendril::raster PRIVATE fmt::fmt)

tendril_module(golden)
get_target_property(sources tendril_golden SOURCES)
list(REMOVE_ITEM sources ${compare_sources})
set_target_properties(tendril_golden PROPERTIES SOURCES "${sources}")
target_link_libraries(tendril_golden PUBLIC tendril::compare tendril::sim
                      PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/src/report/page)
tendril_embed(tendril_golden report_page_files ${page} ${page}/report.css ${page}/report.js)

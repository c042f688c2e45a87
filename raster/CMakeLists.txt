find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
if(NOT TENDRIL_RUNTIME_ONLY)
  pkg_check_modules(tendril_highway REQUIRED IMPORTED_TARGET libhwy)
endif()

# The library tendril::NAME, from those folders of src/.
function(raster_library name)
  list(TRANSFORM ARGN REPLACE ".+" "src/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  tendril_module(${name} ${sources})
  target_link_libraries(tendril_${name} PRIVATE fmt::fmt)
  # GCC pairs up a point's coordinates by way of memory, which stalls the processor.
  target_compile_options(tendril_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
endfunction()

# Recording and tessellating, which need no files, threads or codecs.
raster_library(canvas color geometry texture record tessellate)
target_sources(tendril_canvas PRIVATE src/limits.cpp)
target_link_libraries(tendril_canvas PUBLIC tendril::support)

# Drawing on the CPU.
raster_library(renderer kernels prepare draw)
target_link_libraries(tendril_renderer PUBLIC tendril::canvas
                      PRIVATE tendril::system PkgConfig::tendril_highway)

# The kernels are vectorised already; see kernels/targets.h. They are optimised in every build,
# because Highway's thin wrappers are a hundred times slower unless inlined.
set_source_files_properties(src/kernels/kernels.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-tree-vectorize"
                                                               SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(src/kernels/targets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(TENDRIL_RUNTIME_ONLY)
  return()
endif()

# Image files and draw lists.
pkg_check_modules(tendril_codecs REQUIRED IMPORTED_TARGET libpng libjpeg libdeflate zlib lcms2)
raster_library(codecs formats)
target_link_libraries(
  tendril_codecs
  PUBLIC tendril::canvas
  PRIVATE tendril::system $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::tendril_codecs)

add_library(tendril_raster INTERFACE)
add_library(tendril::raster ALIAS tendril_raster)
set_target_properties(tendril_raster PROPERTIES EXPORT_NAME raster)
target_link_libraries(tendril_raster INTERFACE tendril::renderer tendril::codecs)

# GCC vectorises the codecs' loops over rows only at -O3.
set_source_files_properties(src/formats/image/png_rows.cpp src/formats/image/png_writer.cpp
                            src/formats/image/jpeg_writer.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

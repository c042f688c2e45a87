find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
pkg_check_modules(tendril_highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(tendril_codecs REQUIRED IMPORTED_TARGET libpng libjpeg libdeflate)

tendril_module(raster)
target_link_libraries(
  tendril_raster
  PUBLIC tendril::support tendril::system
  PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::tendril_highway
          PkgConfig::tendril_codecs)

# GCC vectorises the encoders' loops over rows only at -O3.
set_source_files_properties(src/formats/image/png_writer.cpp src/formats/image/jpeg_writer.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

# The kernels are vectorised already; see kernels/targets.h. They are optimised in every build,
# because Highway's thin wrappers are a hundred times slower unless inlined.
file(GLOB kernels CONFIGURE_DEPENDS src/kernels/*.cpp)
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "-O2;-fno-tree-vectorize")

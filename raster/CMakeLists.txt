find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libpng libjpeg libdeflate)

tendril_module(raster)
target_link_libraries(
  tendril_raster
  PUBLIC tendril::support
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::highway PkgConfig::codecs)

find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

tendril_module(authoring)
target_link_libraries(tendril_authoring PUBLIC tendril::sim tendril::system
                      PRIVATE Boost::headers fmt::fmt GIF::GIF nlohmann_json::nlohmann_json
                              PkgConfig::webp yaml-cpp)

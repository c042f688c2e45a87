find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(yaml-cpp REQUIRED)

tendril_module(authoring)
target_link_libraries(tendril_authoring PUBLIC tendril::sim tendril::system
                      PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json yaml-cpp)

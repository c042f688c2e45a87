# `peers` times a draw list on other renderers. Each back end is built only if its library is
# installed, and nothing here is built unless asked for.

find_package(nlohmann_json 3 REQUIRED)
pkg_check_modules(stb QUIET IMPORTED_TARGET stb)
if(NOT stb_FOUND)
  return()
endif()

add_executable(peers EXCLUDE_FROM_ALL main.cpp scene.cpp)
target_compile_features(peers PRIVATE cxx_std_20)
target_compile_options(peers PRIVATE -O3 -Wall -Wextra)
target_link_libraries(peers PRIVATE nlohmann_json::nlohmann_json PkgConfig::stb)

function(add_peer name library)
  if(TARGET ${library})
    string(TOUPPER ${name} upper)
    target_sources(peers PRIVATE ${name}.cpp)
    target_compile_definitions(peers PRIVATE PEERS_${upper})
    target_link_libraries(peers PRIVATE ${library})
  endif()
endfunction()

find_package(blend2d CONFIG QUIET)
pkg_check_modules(cairo QUIET IMPORTED_TARGET cairo)
pkg_check_modules(osmesa QUIET IMPORTED_TARGET osmesa)

add_peer(blend2d blend2d::blend2d)
add_peer(cairo PkgConfig::cairo)
add_peer(llvmpipe PkgConfig::osmesa)

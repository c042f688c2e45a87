option(Boost_USE_STATIC_LIBS "Link Boost.URL into the program" ON)
find_package(Boost 1.81 REQUIRED COMPONENTS url)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)

tendril_module(server)
target_link_libraries(
  tendril_server
  PUBLIC tendril::authoring
  PRIVATE Boost::headers Boost::url fmt::fmt nlohmann_json::nlohmann_json PkgConfig::deflate Threads::Threads)

# Beast is slow to optimise, and its time goes in system calls.
set_source_files_properties(src/net/transport.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)

file(GLOB_RECURSE page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/*)
list(FILTER page_files INCLUDE REGEX "\\.(html|css|js|svg)$")
tendril_embed(tendril_server page_files ${PROJECT_SOURCE_DIR}/client ${page_files})

file(GLOB_RECURSE gallery_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/scenes
     ${PROJECT_SOURCE_DIR}/scenes/*)
list(FILTER gallery_files EXCLUDE REGEX "(^|/)(golden/|\\.)|\\.md$")
list(TRANSFORM gallery_files PREPEND ${PROJECT_SOURCE_DIR}/scenes/)
tendril_embed(tendril_server gallery_files ${PROJECT_SOURCE_DIR}/scenes ${gallery_files})

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(tendril_xxhash REQUIRED IMPORTED_TARGET libxxhash)

tendril_module(support)
target_link_libraries(tendril_support PRIVATE fmt::fmt Threads::Threads PkgConfig::tendril_xxhash)
set_source_files_properties(src/version.cpp PROPERTIES COMPILE_DEFINITIONS
                                                       TENDRIL_VERSION="${PROJECT_VERSION}")

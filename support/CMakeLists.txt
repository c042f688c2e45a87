find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

tendril_module(support)
target_link_libraries(tendril_support PRIVATE fmt::fmt Threads::Threads PkgConfig::xxhash)

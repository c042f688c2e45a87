find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

tendril_tests(cli tendril::raster PNG::PNG ZLIB::ZLIB)
add_dependencies(cli_tests tendril)
target_compile_definitions(cli_tests PRIVATE TENDRIL_BINARY="$<TARGET_FILE:tendril>")
target_compile_definitions(cli_tests PRIVATE TENDRIL_FONT="${TENDRIL_FONT}")

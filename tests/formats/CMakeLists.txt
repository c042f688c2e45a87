# The tests write their own PNG and JPEG files, in forms that Tendril only reads.
pkg_check_modules(fixtures REQUIRED IMPORTED_TARGET libpng libjpeg lcms2 zlib)
tendril_tests(formats tendril::raster PkgConfig::fixtures)

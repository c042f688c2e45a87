tendril_tests(raster tendril::raster)

# A program of its own, because it replaces operator new.
tendril_tests(allocation tendril::raster)
target_sources(allocation_tests PRIVATE ../raster/render/drawing.cpp)

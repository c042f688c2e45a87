# A program of its own, because it replaces operator new. ThreadSanitizer does not allow that.
if(CMAKE_CXX_FLAGS_DEBUG MATCHES sanitize=thread)
  return()
endif()
tendril_tests(allocation tendril::raster)
target_sources(allocation_tests PRIVATE ../raster/render/drawing.cpp)

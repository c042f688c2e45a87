tendril_tests(raster tendril::raster)
# The reference renderer has no macros to optimise, and long loops.
set_source_files_properties(render/reference.cpp PROPERTIES COMPILE_OPTIONS -O1)

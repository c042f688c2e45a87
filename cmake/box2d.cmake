# Defines tendril_box2d. Distributions build Box2D with fused multiply-adds where a CPU has them,
# and with libm's sine, so their physics differs between machines. Compiled here from its source
# archive, without either, it gives the same bits everywhere.

set(TENDRIL_BOX2D_ARCHIVE ${PROJECT_SOURCE_DIR}/.deps/box2d_2.4.1.orig.tar.gz
    CACHE FILEPATH "Box2D's source, as `apt-get source box2d` gives it")

if(NOT EXISTS ${TENDRIL_BOX2D_ARCHIVE})
  set(TENDRIL_PORTABLE_PHYSICS 0 CACHE INTERNAL "")
  message(NOTICE "No ${TENDRIL_BOX2D_ARCHIVE}: using the system's Box2D, so physics will not be "
                 "portable. `./dev build` fetches the archive.")
  find_package(box2d 2.4 REQUIRED)
  add_library(tendril_box2d INTERFACE)
  target_link_libraries(tendril_box2d INTERFACE box2d::box2d)
  target_compile_definitions(tendril_box2d INTERFACE TENDRIL_PORTABLE_PHYSICS=0)
  return()
endif()

file(SHA256 ${TENDRIL_BOX2D_ARCHIVE} digest)
if(NOT digest STREQUAL d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2)
  message(FATAL_ERROR "${TENDRIL_BOX2D_ARCHIVE} is not Box2D 2.4.1; delete it and run ./dev build")
endif()

set(box2d_dir ${PROJECT_BINARY_DIR}/box2d-2.4.1)
if(NOT EXISTS ${box2d_dir}/LICENSE)
  file(ARCHIVE_EXTRACT INPUT ${TENDRIL_BOX2D_ARCHIVE} DESTINATION ${PROJECT_BINARY_DIR}
       PATTERNS box2d-2.4.1/src box2d-2.4.1/include box2d-2.4.1/LICENSE)
endif()

file(GLOB_RECURSE box2d_sources ${box2d_dir}/src/*.cpp)
set(TENDRIL_PORTABLE_PHYSICS 1 CACHE INTERNAL "")
add_library(tendril_box2d STATIC EXCLUDE_FROM_ALL ${box2d_sources})
target_include_directories(tendril_box2d SYSTEM PUBLIC $<BUILD_INTERFACE:${box2d_dir}/include>)
target_include_directories(tendril_box2d PRIVATE ${box2d_dir}/src ${PROJECT_SOURCE_DIR})
target_compile_features(tendril_box2d PRIVATE cxx_std_20)
target_compile_definitions(tendril_box2d INTERFACE TENDRIL_PORTABLE_PHYSICS=1)
target_compile_options(tendril_box2d PRIVATE -O2 -ffp-contract=off -fno-math-errno -w -include
                       sim/src/physics/box2d_math.h)
target_link_libraries(tendril_box2d PRIVATE tendril::support)

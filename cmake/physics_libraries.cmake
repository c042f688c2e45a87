# Defines tendril_box2d and tendril_clipper. Distributions build both with fused multiply-adds where
# a CPU has them, and Box2D with libm's sine, so their results differ between machines. Compiled here
# from their source archives, without either, they give the same bits everywhere.

set(TENDRIL_ARCHIVES ${PROJECT_SOURCE_DIR}/.deps CACHE PATH "Where their archives are kept")
set(TENDRIL_MIRROR http://deb.debian.org/debian CACHE STRING "A Debian mirror to fetch them from")

# Unpacks the one folder or file of an archive in the mirror's pool as `folder`, unless that is there.
function(tendril_unpack pool_path sha256 folder)
  cmake_path(GET pool_path FILENAME name)
  set(archive ${TENDRIL_ARCHIVES}/${name})
  if(NOT EXISTS ${folder})
    # This keeps a file that already has the hash.
    file(DOWNLOAD ${TENDRIL_MIRROR}/pool/main/${pool_path} ${archive} EXPECTED_HASH SHA256=${sha256})
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder}.new PATTERNS ${ARGN})
    file(GLOB unpacked ${folder}.new/*)
    file(RENAME ${unpacked} ${folder})
    file(REMOVE_RECURSE ${folder}.new)
  endif()
endfunction()

set(box2d_dir ${PROJECT_BINARY_DIR}/box2d-2.4.1)
tendril_unpack(b/box2d/box2d_2.4.1.orig.tar.gz
               d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2
               ${box2d_dir} box2d-2.4.1/src box2d-2.4.1/include box2d-2.4.1/LICENSE)
# Box2D counts its sweeps in globals, which worlds on different threads must not share.
foreach(name b2_distance b2_time_of_impact)
  file(READ ${box2d_dir}/src/collision/${name}.cpp text)
  string(REGEX REPLACE "\nB2_API (int32|float)" "\nthread_local \\1" changed "${text}")
  if(NOT changed STREQUAL text)
    file(WRITE ${box2d_dir}/src/collision/${name}.cpp "${changed}")
  endif()
endforeach()
file(GLOB_RECURSE box2d_sources ${box2d_dir}/src/*.cpp)
add_library(tendril_box2d STATIC EXCLUDE_FROM_ALL ${box2d_sources})
target_include_directories(tendril_box2d SYSTEM PUBLIC $<BUILD_INTERFACE:${box2d_dir}/include>)
target_include_directories(tendril_box2d PRIVATE ${box2d_dir}/src ${PROJECT_SOURCE_DIR})
set_target_properties(tendril_box2d PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_features(tendril_box2d PRIVATE cxx_std_20)
target_compile_options(tendril_box2d PRIVATE -O2 -ffp-contract=off -fno-math-errno -w -include
                       sim/src/physics/box2d_math.h)
target_link_libraries(tendril_box2d PRIVATE tendril::support)

set(clipper_dir ${PROJECT_BINARY_DIR}/clipper-6.4.2)
tendril_unpack(libp/libpolyclipping/libpolyclipping_6.4.2.orig.tar.bz2
               69a2fadc3c0b6c06c3f77e92067b65e28e398a75d1260e9114c283a04e76c463
               ${clipper_dir} */cpp/clipper.cpp */cpp/clipper.hpp)
add_library(tendril_clipper STATIC EXCLUDE_FROM_ALL ${clipper_dir}/cpp/clipper.cpp)
target_include_directories(tendril_clipper SYSTEM PUBLIC $<BUILD_INTERFACE:${clipper_dir}/cpp>)
target_compile_options(tendril_clipper PRIVATE -O2 -ffp-contract=off -w)

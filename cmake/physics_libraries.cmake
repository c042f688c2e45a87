# Defines tendril_box2d and tendril_clipper. Distributions build both with fused multiply-adds where
# a CPU has them, and Box2D with libm's sine, so their results differ between machines. Compiled here
# from their source archives, without either, they give the same bits everywhere.

set(TENDRIL_ARCHIVES ${PROJECT_SOURCE_DIR}/.deps
    CACHE PATH "A folder with what `apt-get source box2d libpolyclipping` gives")
set(box2d_archive ${TENDRIL_ARCHIVES}/box2d_2.4.1.orig.tar.gz)
set(clipper_archive ${TENDRIL_ARCHIVES}/libpolyclipping_6.4.2.orig.tar.bz2)

if(NOT EXISTS ${box2d_archive} OR NOT EXISTS ${clipper_archive})
  set(TENDRIL_PORTABLE_PHYSICS 0 CACHE INTERNAL "")
  message(NOTICE "Without ${box2d_archive} and ${clipper_archive}, the system's Box2D and Clipper "
                 "are used, so physics will not be portable. `./dev build` fetches the archives.")
  find_package(box2d 2.4 REQUIRED)
  pkg_check_modules(tendril_polyclipping REQUIRED IMPORTED_TARGET polyclipping)
  add_library(tendril_box2d INTERFACE)
  target_link_libraries(tendril_box2d INTERFACE box2d::box2d)
  target_compile_definitions(tendril_box2d INTERFACE TENDRIL_PORTABLE_PHYSICS=0)
  add_library(tendril_clipper INTERFACE)
  target_link_libraries(tendril_clipper INTERFACE PkgConfig::tendril_polyclipping)
  return()
endif()
set(TENDRIL_PORTABLE_PHYSICS 1 CACHE INTERNAL "")

# Unpacks the archive's one folder as `folder`, unless that is already there.
function(tendril_unpack archive sha256 folder)
  file(SHA256 ${archive} digest)
  if(NOT digest STREQUAL sha256)
    message(FATAL_ERROR "${archive} is not Debian 12's; delete it and run ./dev build")
  endif()
  if(NOT EXISTS ${folder})
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder}.new PATTERNS ${ARGN})
    file(GLOB unpacked ${folder}.new/*)
    file(RENAME ${unpacked} ${folder})
    file(REMOVE_RECURSE ${folder}.new)
  endif()
endfunction()

set(box2d_dir ${PROJECT_BINARY_DIR}/box2d-2.4.1)
tendril_unpack(${box2d_archive} d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2
               ${box2d_dir} box2d-2.4.1/src box2d-2.4.1/include box2d-2.4.1/LICENSE)
file(GLOB_RECURSE box2d_sources ${box2d_dir}/src/*.cpp)
add_library(tendril_box2d STATIC EXCLUDE_FROM_ALL ${box2d_sources})
target_include_directories(tendril_box2d SYSTEM PUBLIC $<BUILD_INTERFACE:${box2d_dir}/include>)
target_include_directories(tendril_box2d PRIVATE ${box2d_dir}/src ${PROJECT_SOURCE_DIR})
target_compile_features(tendril_box2d PRIVATE cxx_std_20)
target_compile_definitions(tendril_box2d INTERFACE TENDRIL_PORTABLE_PHYSICS=1)
target_compile_options(tendril_box2d PRIVATE -O2 -ffp-contract=off -fno-math-errno -w -include
                       sim/src/physics/box2d_math.h)
target_link_libraries(tendril_box2d PRIVATE tendril::support)

set(clipper_dir ${PROJECT_BINARY_DIR}/clipper-6.4.2)
tendril_unpack(${clipper_archive} 69a2fadc3c0b6c06c3f77e92067b65e28e398a75d1260e9114c283a04e76c463
               ${clipper_dir} */cpp/clipper.cpp */cpp/clipper.hpp)
add_library(tendril_clipper STATIC EXCLUDE_FROM_ALL ${clipper_dir}/cpp/clipper.cpp)
target_include_directories(tendril_clipper SYSTEM PUBLIC $<BUILD_INTERFACE:${clipper_dir}/cpp>)
target_compile_options(tendril_clipper PRIVATE -O2 -ffp-contract=off -w)

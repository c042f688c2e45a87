# What every Tendril target has in common.

find_package(PkgConfig REQUIRED)

find_program(TENDRIL_CCACHE ccache)
if(TENDRIL_CCACHE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_NOHASHDIR=1 ${TENDRIL_CCACHE})
endif()

set(CMAKE_CXX_EXTENSIONS OFF)

# Internal headers are included by their path from the project's root.
function(tendril_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # A fused multiply-add rounds differently, and only some CPUs have one.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
                         -Wno-missing-field-initializers $<$<BOOL:${TENDRIL_WERROR}>:-Werror>)
endfunction()

# The library tendril::NAME, from this folder's src/ and, for what others may call, include/.
function(tendril_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  add_library(tendril_${name} STATIC ${sources})
  add_library(tendril::${name} ALIAS tendril_${name})
  tendril_configure(tendril_${name})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(tendril_${name}
                               PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
endfunction()

# What every Tendril target has in common.

find_package(PkgConfig REQUIRED)

find_program(TENDRIL_CCACHE ccache)
if(TENDRIL_CCACHE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_NOHASHDIR=1 ${TENDRIL_CCACHE})
endif()

set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(tendril_warnings -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                       $<$<BOOL:${TENDRIL_WERROR}>:-Werror>)
else()
  # Inside another project, whose flags and compiler are its own, nobody can act on a warning.
  set(tendril_warnings -w)
endif()

# Internal headers are included by their path from the project's root.
function(tendril_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # A fused multiply-add rounds differently, and only some CPUs have one.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno ${tendril_warnings})
  # Debian's fmt declares `format` in its light header, and later ones do only if asked.
  if(fmt_VERSION VERSION_GREATER_EQUAL 12)
    target_compile_definitions(${target} PRIVATE FMT_DEPRECATED_HEAVY_CORE)
  endif()
endfunction()

function(tendril_unify target)
  if(TENDRIL_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    # GCC takes each included source for a header, and would collect its garbage too often.
    target_compile_options(
      ${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage;--param=ggc-min-heapsize=600000>")
  endif()
endfunction()

# For code in which a frame spends little of its time. It then compiles in two thirds as long.
# A helper that runs for each pixel must there be marked `inline`.
function(tendril_optimise_lightly target)
  if(TARGET ${target})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# For a static library that goes into the runtime's shared one.
function(tendril_relocatable target)
  if(LINUX)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# The library tendril::NAME, from the given sources or else all of this folder's src/. What others
# may call is in include/.
function(tendril_module name)
  set(sources ${ARGN})
  if(NOT sources)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  endif()
  add_library(tendril_${name} STATIC ${sources})
  add_library(tendril::${name} ALIAS tendril_${name})
  set_target_properties(tendril_${name} PROPERTIES EXPORT_NAME ${name})
  tendril_configure(tendril_${name})
  tendril_unify(tendril_${name})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(tendril_${name}
                               PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
  # Another project builds only what it links, and sees the headers as a system's.
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(tendril_${name} PROPERTIES EXCLUDE_FROM_ALL ON SYSTEM ON)
  endif()
endfunction()

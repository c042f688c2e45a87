# For WebAssembly and Windows, only the runtime is built. All that it takes from other projects is
# in headers, which are the building machine's own.

set(TENDRIL_RUNTIME_ONLY ON)
if(EMSCRIPTEN)
  set(TENDRIL_UNITY OFF) # each file has flags of its own
endif()
unset(CMAKE_CXX_COMPILER_LAUNCHER) # ccache passes over what has a precompiled header

# Linked into a folder of their own, apart from that machine's C library.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(header boost fmt hwy nlohmann xxhash.h)
  find_path(TENDRIL_FOLDER_OF_${header} ${header} PATHS /usr/include /usr/local/include
            REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  file(CREATE_LINK ${TENDRIL_FOLDER_OF_${header}}/${header} ${borrowed}/${header} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${borrowed})

foreach(package Boost fmt nlohmann_json)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}Config.cmake "")
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}ConfigVersion.cmake
       "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endforeach()
foreach(target Boost::headers nlohmann_json::nlohmann_json PkgConfig::tendril_highway
               PkgConfig::tendril_xxhash)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
endforeach()
target_compile_definitions(PkgConfig::tendril_xxhash INTERFACE XXH_INLINE_ALL)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions -flto -fno-rtti -fno-c++-static-destructors
                      -fno-unroll-loops)
  # A game has no use for the line that explains each key.
  set(header sim/src/fields/field.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REPLACE "std::string_view help_line)" "std::string_view)" text "${text}")
  string(REPLACE ", help(help_line)" "" text "${text}")
  string(REPLACE "std::string_view line) const { return with(&Field::help, line);"
                 "std::string_view) const { return *this;" text "${text}")
  file(CONFIGURE OUTPUT terse/${header} CONTENT "${text}" @ONLY)
  include_directories(${PROJECT_BINARY_DIR}/terse)
endif()

add_library(tendril_fmt STATIC runtime/ports/fmt.cpp)
add_library(fmt::fmt ALIAS tendril_fmt)
tendril_configure(tendril_fmt)
# Locales would double the size of the WebAssembly.
target_compile_definitions(tendril_fmt PUBLIC "FMT_STATIC_THOUSANDS_SEPARATOR=','"
                                              FMT_USE_FLOAT=0 FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0)

add_library(tendril_system STATIC runtime/ports/one_thread.cpp)
add_library(tendril::system ALIAS tendril_system)
tendril_configure(tendril_system)

# Called once all the targets are there.
function(tendril_tune_web)
  set(ours tendril_canvas tendril_renderer tendril_physics tendril_sim_core tendril_triangles)
  foreach(target IN LISTS ours)
    target_precompile_headers(
      ${target} PRIVATE <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <mutex>
      <optional> <set> <span> <string> <variant> <vector>
      ${PROJECT_SOURCE_DIR}/runtime/ports/from_chars.h)
  endforeach()

  # A game downloads all of it. So only what runs in every step is built for speed, and the rest
  # for size. Where errors are not routine, one may also leak what was in hand: to clean up there
  # takes much code.
  set(hot "/(physics|triangles|kernels)/|/(ribbon|spine)\\.cpp")
  set(routine_errors "/(changes|draw_frame|inspect|pack|scene_data|world)\\.cpp")
  foreach(target IN LISTS ours ITEMS tendril_clipper)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
      file(STRINGS ${source} catches REGEX "catch \\(|blaming\\(")
      set(options -Oz)
      if(/${name} MATCHES "/triangles/patch\\.cpp")
        set(options -O2) # or each copy of a vertex would call out of WebAssembly
      elseif(/${name} MATCHES ${hot})
        set(options -Os)
      endif()
      if(NOT catches AND NOT /${name} MATCHES ${routine_errors})
        # The precompiled header serves either way.
        list(APPEND options -fignore-exceptions -Xclang -fno-validate-pch)
      endif()
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS "${options}")
    endforeach()
  endforeach()
  target_compile_options(tendril_box2d PRIVATE -Os -fignore-exceptions)
endfunction()

find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/triangles/*.cpp)
tendril_module(triangles ${sources})
target_link_libraries(tendril_triangles PUBLIC tendril::canvas PRIVATE fmt::fmt)

# <tendril.h>: libtendril.so, tendril.dll or tendril.wasm.
if(EMSCRIPTEN)
  add_executable(tendril_runtime src/api.cpp)
else()
  add_library(tendril_runtime SHARED src/api.cpp)
  add_library(tendril::runtime ALIAS tendril_runtime)
endif()
tendril_configure(tendril_runtime)
target_link_libraries(tendril_runtime PRIVATE tendril::triangles tendril::sim_core tendril::renderer fmt::fmt)
target_include_directories(tendril_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(
  tendril_runtime
  PROPERTIES OUTPUT_NAME tendril
             EXPORT_NAME runtime
             INTERFACE_COMPILE_FEATURES ""
             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(tendril_runtime PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(LINUX)
  # It rises only if a program that was built against an earlier header would break.
  set_target_properties(tendril_runtime PROPERTIES SOVERSION 1)
  # A game may have a Box2D of its own.
  target_link_options(tendril_runtime PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
elseif(WIN32)
  # It needs no other DLL than Windows's own.
  set_target_properties(tendril_runtime PROPERTIES PREFIX "")
  target_link_options(tendril_runtime PRIVATE -static -s)
else()
  # npm/tendril.js loads it, without Emscripten's own script.
  set_target_properties(tendril_runtime PROPERTIES SUFFIX .wasm)
  target_link_options(tendril_runtime PRIVATE -Oz -msimd128 -fwasm-exceptions --no-entry -sSTANDALONE_WASM
                      -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=4MB -sSTACK_SIZE=1MB -sFILESYSTEM=0
                      -sEXPORTED_FUNCTIONS=_malloc,_free)

  # Installing it makes the npm package.
  configure_file(npm/package.json.in package.json @ONLY)
  install(TARGETS tendril_runtime DESTINATION .)
  install(DIRECTORY npm/ DESTINATION . PATTERN *.in EXCLUDE)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/package.json ../LICENSE ../NOTICES.md DESTINATION .)
endif()

find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/triangles/*.cpp)
tendril_module(triangles ${sources})
target_link_libraries(tendril_triangles PUBLIC tendril::canvas PRIVATE fmt::fmt)

# <tendril.h>: libtendril.so, tendril.dll or tendril.wasm.
if(EMSCRIPTEN)
  enable_language(C)
  add_executable(tendril_runtime src/api.cpp ports/silent_libc.c)
  set_source_files_properties(ports/silent_libc.c PROPERTIES COMPILE_OPTIONS "-Oz;-w;-fno-lto")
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
  set_target_properties(tendril_runtime PROPERTIES OUTPUT_NAME core SUFFIX .wasm)
  # Names are kept until the functions are sorted by them, as like ones then compress better.
  target_link_options(tendril_runtime PRIVATE -Oz -msimd128 -fwasm-exceptions --no-entry -sSTANDALONE_WASM
                      -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=4MB -sSTACK_SIZE=1MB -sFILESYSTEM=0 -sMALLOC=emmalloc
                      -sEXPORTED_FUNCTIONS=_malloc,_free --profiling-funcs
                      -sBINARYEN_EXTRA_PASSES=--traps-never-happen,--skip-pass=memory-packing,--gufa,-Oz,--reorder-functions-by-name)
  find_path(TENDRIL_LZMA_SDK LzmaDec.c PATHS /usr/include/lzma REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  add_custom_command(
    TARGET tendril_runtime POST_BUILD
    COMMAND ${EMSCRIPTEN_ROOT_PATH}/emstrip core.wasm
    COMMAND xz --force --keep --format=lzma --lzma1=preset=9e,lc=4,pb=0 core.wasm
    COMMAND ${CMAKE_C_COMPILER} -std=c23 -Oz -D_LZMA_SIZE_OPT --no-entry -sSTANDALONE_WASM -I${TENDRIL_LZMA_SDK} --embed-dir=.
            ${CMAKE_CURRENT_SOURCE_DIR}/ports/unpack.c -o tendril.wasm
    WORKING_DIRECTORY ${PROJECT_BINARY_DIR})

  # Installing it makes the npm package.
  configure_file(npm/package.json.in package.json @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/tendril.wasm DESTINATION .)
  install(DIRECTORY npm/ DESTINATION . PATTERN *.in EXCLUDE)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/package.json ../LICENSE ../NOTICES.md DESTINATION .)
endif()

# Puts files into a target, so that the binary needs nothing beside it:
#
#   tendril_embed(TARGET FUNCTION BASE_DIR FILE...)
#
# defines `std::span<const tendril::EmbeddedFile> tendril::FUNCTION()`, whose names are the files'
# paths relative to BASE_DIR.
function(tendril_embed target function base_dir)
  set(blobs "")
  set(entries "")
  set(index 0)
  foreach(file IN LISTS ARGN)
    file(RELATIVE_PATH name ${base_dir} ${file})
    set(symbol tendril_${function}_${index})
    if(TENDRIL_RUNTIME_ONLY)
      # Their assemblers differ, and their files are small.
      file(READ ${file} hex HEX)
      string(REGEX REPLACE ".." "\\\\x\\0" escaped ${hex})
      string(APPEND blobs "static const char ${symbol}[] = \"${escaped}\";\n"
             "static const char* const ${symbol}_end = ${symbol} + sizeof ${symbol} - 1;\n")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    else()
      string(APPEND blobs
             "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${file}\"\n${symbol}_end:\n.popsection)\");\n"
             "extern \"C\" __attribute__((visibility(\"hidden\"))) const char ${symbol}[], ${symbol}_end[];\n")
    endif()
    string(APPEND entries "      {\"${name}\", {+${symbol}, +${symbol}_end}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "support/src/embedded_file.h"
@blobs@
namespace tendril {
std::span<const EmbeddedFile> @function@() {
  static const EmbeddedFile files[] = {
@entries@  };
  return files;
}
}  // namespace tendril
]])
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}"
                                                   SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

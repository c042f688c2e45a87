// A pack is a scene's finished document with every answer that building it needs, so reading one
// takes no files, YAML, fonts, SVG or image codecs. It is then built as any scene is, with the same
// checks and limits.

#pragma once

#include <string>
#include <string_view>

#include "sim/src/model/scene_data.h"

namespace tendril::sim {

// Leaves out the scene's tests. Throws InputError as loading does.
std::string pack_of(Node document, Kinds kinds, const Resolver& files);

// Throws InputError for what is no pack, or is damaged, or needs a newer Tendril.
Scene unpack(std::string_view pack, Kinds kinds);

// Fills in the length and the checksum in a pack's header.
void seal(std::string& pack);

}  // namespace tendril::sim

#pragma once

#include <tendril/raster/display_list.h>

#include "server/src/protocol/commands.h"

namespace tendril::server {

// The list with its wireframes and clip regions drawn on top, as far as `overlays` asks for them.
DisplayList with_overlays(const DisplayList& list, const Overlays& overlays);

}  // namespace tendril::server

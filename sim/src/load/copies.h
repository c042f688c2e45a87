#pragma once

#include <vector>

#include "sim/src/fields/settings.h"
#include "sim/src/load/drafts.h"

namespace tendril::sim {

// Takes out of a group that has `copies` those of its keys that vary from one copy to the next.
std::vector<Node> take_varying_keys(Node& group);

// An empty group for each copy, in its place. `inside` names those in `group`. Throws InputError.
std::vector<Node> lay_out_copies(const Node& group, Settings copies,
                                 const std::vector<Node>& varying, const Namer& inside);

}  // namespace tendril::sim

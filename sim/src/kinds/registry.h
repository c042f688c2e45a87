#pragma once

#include "sim/src/model/kind.h"

namespace tendril::sim {

Kinds all_kinds();

}  // namespace tendril::sim

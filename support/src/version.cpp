#include "support/src/version.h"

namespace tendril {

std::string_view version() { return TENDRIL_VERSION; }

}  // namespace tendril

#pragma once

#include <tendril/error.h>

#include <string>

namespace tendril::test {

// The message of the error that `action` throws.
template <typename Thrown = InputError, typename Action>
std::string refusal_of(const Action& action) {
  try {
    action();
  } catch (const Thrown& error) {
    return error.what();
  }
  return "(nothing was refused)";
}

}  // namespace tendril::test

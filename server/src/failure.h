#pragma once

#include <tendril/error.h>

#include <exception>
#include <new>
#include <string>

namespace tendril::server {

// In words for a viewer, and without its place.
inline std::string cause_of(const std::exception& failure) {
  if (const auto* error = dynamic_cast<const Error*>(&failure)) return error->cause();
  return dynamic_cast<const std::bad_alloc*>(&failure) ? "out of memory" : failure.what();
}

// With the file that it is about.
inline std::string full_cause_of(const Error& error) {
  return error.place().file.empty() ? error.cause() : error.place().file + ": " + error.cause();
}

}  // namespace tendril::server

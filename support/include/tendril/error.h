#pragma once

#include <stdexcept>
#include <string>

namespace tendril {

// Where in the user's input something is. Lines and columns count from 1; 0 means unknown.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;
};

// `what()` reads "cave.yaml:12:5: error: CAUSE".
class Error : public std::runtime_error {
 public:
  explicit Error(std::string cause) : Error({}, std::move(cause)) {}
  Error(Place place, std::string cause);

  const Place& place() const { return place_; }
  const std::string& cause() const { return cause_; }

 private:
  Place place_;
  std::string cause_;
};

// The input is wrong or past a limit.
class InputError : public Error {
 public:
  using Error::Error;
};

// The machine failed: a full disk, a port in use.
class EnvironmentError : public Error {
 public:
  using Error::Error;
};

}  // namespace tendril

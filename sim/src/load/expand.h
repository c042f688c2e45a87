#pragma once

#include <string>
#include <vector>

#include "sim/src/model/kind.h"

namespace tendril::sim {

// An object that a document asks for, before its keys are read.
struct ObjectDraft {
  std::string id;
  const Kind* kind = nullptr;
  Node* keys = nullptr;  // in the document
};

// The objects of a scene's document, in drawing order. Throws InputError.
std::vector<ObjectDraft> expand(Node& root, Kinds kinds);

}  // namespace tendril::sim

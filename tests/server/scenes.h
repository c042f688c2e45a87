#pragma once

namespace tendril::test {

// Nothing moves until it is pulled.
inline constexpr const char* kBallScene = R"(# A ball
size: [96, 64]
physics: { gravity: [0, 0] }
objects:
  - { kind: body, id: ball, at: [30, 30], radius: 10, color: red }  # the hero
)";

}  // namespace tendril::test

#include "sim/src/kinds/kind.h"

namespace tendril::sim {

// One line for each kind, in the order of the reference page. NAME_kind is in the kind's own file.
#define TENDRIL_KINDS(X) \
  X(tentacle)            \
  X(body)                \
  X(level)               \
  X(player)              \
  X(mover)               \
  X(trigger)             \
  X(river)               \
  X(lake)                \
  X(trail)               \
  X(parallax)            \
  X(hydra)               \
  X(sky)                 \
  X(sprite)              \
  X(shape)               \
  X(text)

#define TENDRIL_DECLARE(name) const Kind& name##_kind();
#define TENDRIL_ADDRESS(name) &name##_kind(),

TENDRIL_KINDS(TENDRIL_DECLARE)

std::span<const Kind* const> all_kinds() {
  static const Kind* const kinds[] = {TENDRIL_KINDS(TENDRIL_ADDRESS)};
  return kinds;
}

const Fields& common_fields() {
  using enum FieldType;
  static const Fields fields{
      Field("kind", kText, "", "What it is.").needed().moves(),
      Field("id", kText, "",
            "Its name, which also keys its random stream. The second river is `river-2` unless "
            "it has one.")
          .moves(),
      Field("opacity", kNumber, "1", "Of the object as a whole.").in("", 0, 1),
      Field("blend", kChoice, "normal", "How it mixes with what is behind it.")
          .one_of({"normal", "add", "multiply", "screen"}),
      Field("clip", kPath, "", "It shows only inside this path."),
      Field("corridor", kText, "",
            "It is there only while this corridor, which a level names, is active.")
          .moves(),
  };
  return fields;
}

Field depth_field(std::string_view fallback) {
  return Field("depth", FieldType::kNumber, fallback,
               "0 stays with the screen when the camera moves, 1 with the world; more is in front.")
      .in("", 0, 10)
      .usually(0, 2);
}

}  // namespace tendril::sim

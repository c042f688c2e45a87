#include "sim/src/controls/key_codes.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "support/src/text.h"
#include "support/src/words.h"

namespace tendril::sim {
namespace {

struct KeptKey {
  std::string code;
  std::string_view purpose;
  std::string_view nearest_free;
};

// client/input/keyboard.js keeps the same.
const std::vector<KeptKey>& kept_keys() {
  static const std::vector<KeptKey> keys = [] {
    std::vector<KeptKey> kept{{"KeyP", "to pause", "KeyO"},
                              {"Comma", "to step back", "KeyK"},
                              {"Period", "to step", "Slash"},
                              {"KeyM", "to mark a moment", "KeyN"},
                              {"KeyY", "to switch the view's shape", "KeyT"},
                              {"Tab", "to move the focus", "KeyQ"},
                              {"Escape", "to leave full screen", "Backquote"}};
    for (const std::string modifier : {"Control", "Alt", "Meta"}) {
      kept.push_back({modifier + "Left", "for shortcuts", "ShiftLeft"});
      kept.push_back({modifier + "Right", "for shortcuts", "ShiftRight"});
    }
    for (int i = 1; i <= 24; ++i)
      kept.push_back({fmt::format("F{}", i), "for the browser", "Digit1"});
    return kept;
  }();
  return keys;
}

const KeptKey* find_kept(std::string_view code) {
  const auto found = std::ranges::find(kept_keys(), code, &KeptKey::code);
  return found == kept_keys().end() ? nullptr : &*found;
}

const std::vector<std::string>& all_codes() {
  static const std::vector<std::string> codes = [] {
    std::vector<std::string> all;
    std::string_view named(
        "Space Enter ArrowLeft ArrowRight ArrowUp ArrowDown ShiftLeft ShiftRight Backspace "
        "CapsLock Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Slash "
        "IntlBackslash IntlRo IntlYen Insert Delete Home End PageUp PageDown ContextMenu NumLock "
        "ScrollLock Pause PrintScreen NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide "
        "NumpadDecimal NumpadComma NumpadEqual NumpadEnter");
    for (std::string code; !(code = take_word(named)).empty();) all.push_back(code);
    for (char letter = 'A'; letter <= 'Z'; ++letter) all.push_back(fmt::format("Key{}", letter));
    for (int digit = 0; digit <= 9; ++digit) {
      all.push_back(fmt::format("Digit{}", digit));
      all.push_back(fmt::format("Numpad{}", digit));
    }
    for (const KeptKey& key : kept_keys()) all.push_back(key.code);
    return all;
  }();
  return codes;
}

std::optional<std::string> find_code(std::string_view text) {
  const std::string wanted = lower_case(text);
  for (const std::string& code : all_codes()) {
    if (code.size() == wanted.size() && lower_case(code) == wanted) return code;
  }
  return std::nullopt;
}

// People write what is printed on the key.
std::optional<std::string> code_of_label(const std::string& label) {
  constexpr std::pair<std::string_view, std::string_view> kLabels[] = {
      {" ", "Space"},    {"spacebar", "Space"},   {"return", "Enter"},
      {"esc", "Escape"}, {"ctrl", "ControlLeft"}, {"del", "Delete"}};
  for (const auto& [printed, code] : kLabels) {
    if (lower_case(label) == printed) return std::string(code);
  }
  for (const std::string& guess :
       {"Key" + label, "Digit" + label, "Arrow" + label, label + "Left"}) {
    if (auto code = find_code(guess)) return code;
  }
  return std::nullopt;
}

}  // namespace

std::string objection_to_key(std::string_view code) {
  const std::optional<std::string> exact = find_code(code);
  const std::optional<std::string> meant = exact ? exact : code_of_label(std::string(code));
  if (const KeptKey* kept = meant ? find_kept(*meant) : nullptr) {
    return fmt::format(R"(the page keeps "{}" {}; did you mean "{}"?)", kept->code, kept->purpose,
                       kept->nearest_free);
  }
  if (exact) return "";
  std::vector<std::string> free_codes = all_codes();
  std::erase_if(free_codes, find_kept);
  std::string cure = meant ? "; did you mean " + in_quotes(*meant) + "?"  //
                           : suggest(code, free_codes, "");
  if (cure.empty()) cure = "; name it as a browser does, such as KeyA, Digit1, ArrowLeft or Space";
  return "no key has the code " + in_quotes(code) + cure;
}

}  // namespace tendril::sim

// How enums are written as text. An enum takes part by having a `spellings` overload that lists its
// words in the order of its values.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace tilerace {

template <class Enum>
concept Spelled = requires(Enum value) { spellings(value); };

// A value past the last word, such as an `unknown` that stands for a newer peer's, is "unknown".
template <Spelled Enum>
constexpr std::string_view spell(Enum value) {
  const auto words = spellings(value);
  const auto index = static_cast<std::size_t>(value);
  return index < words.size() ? words[index] : "unknown";
}

template <Spelled Enum>
constexpr std::optional<Enum> parse(std::string_view word) {
  const auto words = spellings(Enum{});
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (word == words[index]) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

}  // namespace tilerace

// The numbers that name players and games.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilerace {

// Given out by the store in rising order, and never again.
enum class PlayerId : std::int64_t {};

// 63 random bits, so that starting a game needs no word from the store.
enum class GameId : std::int64_t {};

namespace game_id_text {
inline constexpr std::string_view digits = "0123456789abcdefghjkmnpqrstvwxyz";
inline constexpr int bits_per_digit = 5;
inline constexpr std::size_t length = 13;
}  // namespace game_id_text

inline std::string spell(GameId id) {
  std::string text(game_id_text::length, '0');
  auto bits = static_cast<std::uint64_t>(id);
  for (auto digit = text.rbegin(); bits != 0; ++digit, bits >>= game_id_text::bits_per_digit) {
    *digit = game_id_text::digits[bits % game_id_text::digits.size()];
  }
  return text;
}

inline std::optional<GameId> parse_game_id(std::string_view text) {
  // The first digit holds only three of the 63 bits.
  if (text.size() != game_id_text::length || text.front() > '7') return std::nullopt;
  std::uint64_t bits = 0;
  for (const char digit : text) {
    const std::size_t value = game_id_text::digits.find(digit);
    if (value == std::string_view::npos) return std::nullopt;
    bits = bits << game_id_text::bits_per_digit | value;
  }
  return static_cast<GameId>(bits);
}

}  // namespace tilerace

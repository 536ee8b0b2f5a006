// The vocabulary of the game.
#pragma once

#include <array>
#include <bit>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/spelling.hpp"

namespace tilerace {

using Score = std::uint64_t;
using Millis = std::chrono::milliseconds;

enum class Direction : std::uint8_t { left, right, up, down };
constexpr auto spellings(Direction /*tag*/) {
  return std::to_array<std::string_view>({"left", "right", "up", "down"});
}
inline constexpr std::array directions{Direction::left, Direction::right, Direction::up,
                                       Direction::down};

enum class Rules : std::uint8_t { classic, ones };
constexpr auto spellings(Rules /*tag*/) {
  return std::to_array<std::string_view>({"classic", "ones"});
}

struct Size {
  static constexpr int min_side = 2;
  static constexpr int max_side = 8;
  static constexpr int max_cells = max_side * max_side;

  std::uint8_t rows = 4;
  std::uint8_t cols = 4;

  constexpr int cells() const { return rows * cols; }
  bool operator==(const Size&) const = default;
};

// "ROWSxCOLS", as in "4x4".
std::string spell(Size size);
std::optional<Size> parse_size(std::string_view text);

// What kind of game is played: scores compare only within one variant.
struct Variant {
  Rules rules = Rules::classic;
  Size size;

  bool operator==(const Variant&) const = default;
};

// What a cell holds. Values are powers of two, so a byte holds a tile's rank: 0 is an empty cell,
// 1 is the tile 1, 2 is the tile 2, 3 is the tile 4, and so on.
class Tile {
 public:
  // The largest value that every JSON reader holds exactly; no game gets near it.
  static constexpr std::uint64_t max_value = std::uint64_t{1} << 52;

  constexpr Tile() = default;

  static constexpr Tile of_rank(int rank) { return Tile{static_cast<std::uint8_t>(rank)}; }
  // `value` must be 0 or a power of two.
  static constexpr Tile of(std::uint64_t value) {
    return of_rank(static_cast<int>(std::bit_width(value)));
  }
  static constexpr std::optional<Tile> checked(std::uint64_t value) {
    if (value > max_value || (value != 0 && !std::has_single_bit(value))) return std::nullopt;
    return of(value);
  }

  constexpr int rank() const { return rank_; }
  constexpr bool empty() const { return rank_ == 0; }
  constexpr std::uint64_t value() const { return empty() ? 0 : std::uint64_t{1} << (rank_ - 1); }
  constexpr Tile doubled() const { return of_rank(rank_ + 1); }

  auto operator<=>(const Tile&) const = default;

 private:
  constexpr explicit Tile(std::uint8_t rank) : rank_(rank) {}

  std::uint8_t rank_ = 0;
};

inline constexpr Tile winning_tile = Tile::of(2048);

struct Spawn {
  int cell = 0;
  Tile tile;

  bool operator==(const Spawn&) const = default;
};

}  // namespace tilerace

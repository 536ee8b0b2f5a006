// New tiles, drawn from a secret seed so that nobody can foresee them and anybody can check them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/board.hpp"

namespace tilerace {

struct Seed {
  std::array<std::uint8_t, 32> bytes{};

  bool operator==(const Seed&) const = default;
};

// SHA-256 of a seed: shown before the first move, it binds the server to every tile of the game.
struct Commitment {
  std::array<std::uint8_t, 32> bytes{};

  bool operator==(const Commitment&) const = default;
};

Commitment commit_to(const Seed& seed);

// Spawn number `index` of a game, counted from 0 and including the two starting tiles. It reads
// bytes 8 * index onward of the seed's ChaCha20 keystream (RFC 8439, zero nonce) as two
// little-endian 32-bit numbers: the first picks the value, the second the empty cell.
// `board` must have an empty cell.
Spawn draw_spawn(const Seed& seed, std::uint32_t index, Rules rules, const Board& board);

std::string to_hex(std::span<const std::uint8_t> bytes);
// False unless `hex` fills `bytes` exactly.
bool from_hex(std::string_view hex, std::span<std::uint8_t> bytes);

}  // namespace tilerace

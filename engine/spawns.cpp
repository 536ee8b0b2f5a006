#include "engine/spawns.hpp"

#include <cassert>

#include <sodium.h>

namespace tilerace {
namespace {

constexpr std::uint32_t block_bytes = 64;
constexpr std::uint32_t spawn_bytes = 8;
constexpr std::uint32_t spawns_per_block = block_bytes / spawn_bytes;

std::uint32_t little_endian(std::span<const std::uint8_t, 4> bytes) {
  return std::uint32_t{bytes[0]} | std::uint32_t{bytes[1]} << 8 | std::uint32_t{bytes[2]} << 16 |
         std::uint32_t{bytes[3]} << 24;
}

int nth_empty_cell(const Board& board, std::uint32_t skip) {
  int cell = 0;
  while (!board[cell].empty() || skip-- > 0) ++cell;
  return cell;
}

}  // namespace

Commitment commit_to(const Seed& seed) {
  Commitment commitment;
  crypto_hash_sha256(commitment.bytes.data(), seed.bytes.data(), seed.bytes.size());
  return commitment;
}

Spawn draw_spawn(const Seed& seed, std::uint32_t index, Rules rules, const Board& board) {
  const auto empty_cells = static_cast<std::uint32_t>(board.empty_cells());
  assert(empty_cells > 0);

  constexpr std::array<std::uint8_t, crypto_stream_chacha20_ietf_NONCEBYTES> nonce{};
  std::array<std::uint8_t, block_bytes> block{};
  crypto_stream_chacha20_ietf_xor_ic(block.data(), block.data(), block.size(), nonce.data(),
                                     index / spawns_per_block, seed.bytes.data());
  const auto draw = std::span{block}.subspan(std::size_t{index % spawns_per_block} * spawn_bytes);
  const std::uint32_t for_value = little_endian(draw.first<4>());
  const std::uint32_t for_cell = little_endian(draw.subspan<4, 4>());

  const Tile classic_tile = Tile::of(for_value % 10 == 0 ? 4 : 2);
  return {.cell = nth_empty_cell(board, for_cell % empty_cells),
          .tile = rules == Rules::ones ? Tile::of(1) : classic_tile};
}

std::string to_hex(std::span<const std::uint8_t> bytes) {
  std::string hex(bytes.size() * 2, '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
  return hex;
}

bool from_hex(std::string_view hex, std::span<std::uint8_t> bytes) {
  return hex.size() == bytes.size() * 2 &&
         sodium_hex2bin(bytes.data(), bytes.size(), hex.data(), hex.size(), nullptr, nullptr,
                        nullptr) == 0;
}

}  // namespace tilerace

#include "server/records/move_log.hpp"

#include <cassert>

namespace tilerace::records {
namespace {

constexpr int direction_bits = 2;
constexpr int digit_bits = 7;
constexpr std::uint64_t more_follows = 1U << digit_bits;

}  // namespace

void append_move(MoveLog& log, TimedMove move, Millis previous) {
  assert(move.time >= previous);
  auto number = static_cast<std::uint64_t>((move.time - previous).count()) << direction_bits |
                static_cast<std::uint64_t>(move.direction);
  for (; number >= more_follows; number >>= digit_bits) {
    log.bytes += static_cast<char>(number % more_follows | more_follows);
  }
  log.bytes += static_cast<char>(number);
}

MoveLog pack(std::uint32_t first, std::span<const TimedMove> moves) {
  MoveLog log{.first = first};
  Millis previous{};
  for (const TimedMove move : moves) {
    append_move(log, move, previous);
    previous = move.time;
  }
  return log;
}

std::vector<TimedMove> unpack(const MoveLog& log) {
  std::vector<TimedMove> moves;
  Millis time{};
  std::uint64_t number = 0;
  std::uint64_t weight = 1;
  for (const char byte : log.bytes) {
    const auto digit = static_cast<std::uint8_t>(byte);
    number += digit % more_follows * weight;
    weight <<= digit_bits;
    if (digit >= more_follows) continue;
    time += Millis{number >> direction_bits};
    moves.push_back({directions.at(number % directions.size()), time});
    number = 0;
    weight = 1;
  }
  return moves;
}

}  // namespace tilerace::records

#include "server/records/move_log.hpp"

#include <cassert>

#include "server/records/leb128.hpp"

namespace tilerace::records {
namespace {

constexpr int direction_bits = 2;

}  // namespace

void append_move(MoveLog& log, TimedMove move, Millis previous) {
  assert(move.time >= previous);
  const auto gap = static_cast<std::uint64_t>((move.time - previous).count());
  leb128::put(log.bytes, gap << direction_bits | static_cast<std::uint64_t>(move.direction));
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
  std::string_view rest = log.bytes;
  while (const auto number = leb128::take(rest)) {
    time += Millis{*number >> direction_bits};
    moves.push_back({directions.at(*number % directions.size()), time});
  }
  return moves;
}

}  // namespace tilerace::records

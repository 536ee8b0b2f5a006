// A run of moves, packed as it is stored.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/replay.hpp"

namespace tilerace::records {

// Each move is one LEB128 number: its milliseconds since the move before, times four, plus its
// direction (left, right, up, down). The first counts from the start of the game, so a run can be
// read without those before it. A move at a person's pace takes two bytes.
struct MoveLog {
  std::uint32_t first = 0;  // how many moves of the game come before this run
  std::string bytes;

  bool operator==(const MoveLog&) const = default;
};

// `previous` is the time of the run's last move, or zero for an empty run.
void append_move(MoveLog& log, TimedMove move, Millis previous);
MoveLog pack(std::uint32_t first, std::span<const TimedMove> moves);
std::vector<TimedMove> unpack(const MoveLog& log);

}  // namespace tilerace::records

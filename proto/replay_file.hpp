// A whole replay as a JSON document; docs/replays.md describes the format.
#pragma once

#include <string>
#include <string_view>

#include "proto/messages.hpp"

namespace tilerace::proto {

inline constexpr std::string_view replay_format = "tilerace-replay";
inline constexpr int replay_version = 1;

std::string write_replay_file(const Replay& replay);

// The error is a sentence that names what is wrong with the file.
tl::expected<Replay, std::string> read_replay_file(std::string_view text);

// The final position, or the first thing in which the replay contradicts its seed and moves.
tl::expected<Game, std::string> verify(const Replay& replay);

}  // namespace tilerace::proto

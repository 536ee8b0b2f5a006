// The check that a person's game is played at a person's pace.
#pragma once

#include <fmt/core.h>

#include "server/arena/context.hpp"

namespace tilerace::arena {

// Call after a move. A game that is too fast is ranked as a bot's, and its player is told.
inline void check_pace(Context& context, LiveGame& game, ClientId client) {
  const int limit = context.settings.rate_limits ? context.settings.human_pace : 0;
  if (limit == 0 || !game.flag_if_faster_than(limit)) return;
  if (!game.over()) context.journal.save(game);  // the journal holds only moves
  context.sessions.push(
      client, proto::Notice{.code = proto::NoticeCode::inhuman_pace,
                            .message = fmt::format("This game held over {} moves a second for {} "
                                                   "moves, so it will be ranked among the bots.",
                                                   limit, Pace::window_moves)});
}

}  // namespace tilerace::arena

// Draws a race under way: the player's board, and as much of the rivals as there is room for.
#pragma once

#include "client/model/live_game.hpp"
#include "client/model/room.hpp"
#include "client/view/frame.hpp"

namespace tilerace::client {

// `game` is the player's own, and null for a watcher.
void draw_race(Frame& frame, Rect area, const Room& room, const LiveGame* game);

}  // namespace tilerace::client

// The requests that take a client into, or out of, a room or a queue. It is in one at a time.
#pragma once

#include "server/arena/matchmaker.hpp"

namespace tilerace::arena {

class RaceDesk {
 public:
  RaceDesk(Context& context, Rooms& rooms, Matchmaker& matchmaker, const NoShows& no_shows,
           SoloGames& solo_games)
      : context_(context),
        rooms_(rooms),
        matchmaker_(matchmaker),
        no_shows_(no_shows),
        solo_games_(solo_games) {}

  Handled handle(Session& session, const Player& player, const proto::CreateRace& request);
  Handled handle(Session& session, const Player& player, const proto::JoinRace& request);
  Handled handle(Session& session, const Player& player, const proto::Queue& request);
  Handled handle(Session& session, const proto::WatchRace& request);
  Handled handle(Session& session, const proto::LeaveRace& request);
  Handled handle(Session& session, const proto::LeaveQueue& request);

 private:
  Result<Room*> find_room(const Session& session, std::string_view code);
  Handled check_not_racing(const Session& session);
  Handled check_can_race(const Session& session);
  void leave_all(const Session& session);

  Context& context_;
  Rooms& rooms_;
  Matchmaker& matchmaker_;
  const NoShows& no_shows_;
  SoloGames& solo_games_;
};

}  // namespace tilerace::arena

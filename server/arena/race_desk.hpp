// The requests that take a client into, or out of, a room or a queue. It is in one at a time.
#pragma once

#include "server/arena/matchmaker.hpp"
#include "server/arena/travel.hpp"

namespace tilerace::arena {

class RaceDesk {
 public:
  RaceDesk(Context& context, Rooms& rooms, Matchmaker& matchmaker, const NoShows& no_shows,
           SoloGames& solo_games, Travel& travel)
      : context_(context),
        rooms_(rooms),
        matchmaker_(matchmaker),
        no_shows_(no_shows),
        solo_games_(solo_games),
        travel_(travel) {}

  Handled handle(Session& session, const Player& player, const proto::CreateRace& request);
  Handled handle(Session& session, const Player& player, const proto::JoinRace& request);
  Handled handle(Session& session, const Player& player, const proto::Queue& request);
  Handled handle(Session& session, const proto::WatchRace& request);
  Handled handle(Session& session, const proto::LeaveRace& request);
  Handled handle(Session& session, const proto::LeaveQueue& request);

  // Whether somebody could join, watch or queue here.
  Handled would_admit(const Question& question);
  // True if the session was a guest with nothing to stay for, and has gone.
  bool sends_home_to_play(Session& session);

 private:
  Handled enter_room(Session& session, Question::Kind how, std::string_view typed_code);
  void enter_queue(Session& session, proto::Pool pool, int rating);
  void look_elsewhere(Session& session, const Question& question);
  void travel_to(Session& session, NodeId node, const Question& question);
  void turn_away(const Session& session, proto::Error error);
  Handled check_not_racing(const Session& session);
  void leave_all(const Session& session);

  Context& context_;
  Rooms& rooms_;
  Matchmaker& matchmaker_;
  const NoShows& no_shows_;
  SoloGames& solo_games_;
  Travel& travel_;
};

}  // namespace tilerace::arena

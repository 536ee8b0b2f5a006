#include "server/arena/race_desk.hpp"

namespace tilerace::arena {

Handled RaceDesk::handle(Session& session, const Player& player, const proto::CreateRace& request) {
  if (auto checked = check_can_race(session); !checked) return checked;
  leave_all(session);
  solo_games_.set_aside(player.id);
  rooms_.seat(rooms_.open(request.settings), session, std::nullopt, session.client);
  return {};
}

Handled RaceDesk::handle(Session& session, const Player& player, const proto::JoinRace& request) {
  const auto found = find_room(session, request.code);
  if (!found) return tl::unexpected(found.error());
  Room& room = **found;
  if (rooms_.room_of(player.id) == &room) {
    room.rejoin(session, session.client);
    return {};
  }
  if (auto checked = check_can_race(session); !checked) return checked;
  if (auto checked = room.check_open(); !checked) return checked;
  leave_all(session);
  solo_games_.set_aside(player.id);
  rooms_.seat(room, session, std::nullopt, session.client);
  return {};
}

Handled RaceDesk::handle(Session& session, const Player& player, const proto::Queue& request) {
  if (auto checked = check_can_race(session); !checked) return checked;
  if (auto checked = no_shows_.check(player.id); !checked) return checked;
  context_.sessions.ask_store(
      session, JobKind::read,
      [id = player.id, pool = request.pool](Store& store) -> Result<int> {
        return store.rating(id, pool).value_or(records::RatingRecord{}).rating.rounded();
      },
      [this, pool = request.pool](Session& asker, int rating) {
        // Their lobby may have filled meanwhile.
        if (auto checked = check_not_racing(asker); !checked) {
          return context_.sessions.reply(asker.client, checked.error());
        }
        leave_all(asker);
        solo_games_.set_aside(asker.signed_in().id);
        matchmaker_.enter(asker, pool, rating);
      });
  return {};
}

Handled RaceDesk::handle(Session& session, const proto::WatchRace& request) {
  const auto found = find_room(session, request.code);
  if (!found) return tl::unexpected(found.error());
  Room& room = **found;
  if (session.player && rooms_.room_of(session.player->id) == &room) {
    room.rejoin(session, session.client);
    return {};
  }
  if (auto checked = check_not_racing(session); !checked) return checked;
  leave_all(session);
  rooms_.watch(room, session.client);
  return {};
}

Handled RaceDesk::handle(Session& session, const proto::LeaveRace& /*request*/) {
  const bool resigns = !check_not_racing(session);
  context_.sessions.reply(session.client, proto::Ok{});
  rooms_.leave(session);
  if (resigns) context_.sessions.hold_until_stored(session);
  return {};
}

Handled RaceDesk::handle(Session& session, const proto::LeaveQueue& /*request*/) {
  matchmaker_.leave(session.client);
  context_.sessions.reply(session.client, proto::Ok{});
  return {};
}

// Once an address has guessed too often even a right code is refused, or guessing would still pay.
Result<Room*> RaceDesk::find_room(const Session& session, std::string_view code) {
  Allowance& guesses = context_.allowances.code_guesses;
  if (auto allowed = guesses.check(session.address); !allowed)
    return tl::unexpected(allowed.error());
  if (Room* room = rooms_.find(code)) return room;
  guesses.spend(session.address);
  return refuse(ErrorCode::no_such_race,
                "No race has that code. Check its six characters, and that it is on this server.");
}

Handled RaceDesk::check_not_racing(const Session& session) {
  if (!session.player || !rooms_.is_racing(session.player->id)) return {};
  return refuse(ErrorCode::game_in_progress, "You are still in a race. Finish or leave it first.");
}

Handled RaceDesk::check_can_race(const Session& session) {
  if (context_.jobs.store_failing()) return store_unavailable();
  return check_not_racing(session);
}

void RaceDesk::leave_all(const Session& session) {
  matchmaker_.leave(session.client);
  rooms_.leave(session);
}

}  // namespace tilerace::arena

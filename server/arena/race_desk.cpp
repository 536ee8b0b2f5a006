#include "server/arena/race_desk.hpp"

#include "proto/names.hpp"

namespace tilerace::arena {
namespace {

using Purpose = Question::Kind;

auto no_such_race() {
  return refuse(
      ErrorCode::no_such_race,
      "No race has that code. It may have closed; if not, check the code and the server.");
}

}  // namespace

Handled RaceDesk::handle(Session& session, const Player& player, const proto::CreateRace& request) {
  if (auto checked = check_not_racing(session); !checked) return checked;
  if (context_.jobs.store_failing()) return store_unavailable();
  // A room made at home keeps the nodes as evenly loaded as their connections are.
  if (session.guest) {
    leave_all(session);
    travel_.send_home(session);
    return {};
  }
  if (auto allowed = context_.allowances.take_new_game(player.id); !allowed) return allowed;
  Room* room = rooms_.open(request.settings);
  if (room == nullptr) return store_unavailable();
  leave_all(session);
  rooms_.seat(*room, session, std::nullopt, session.client);
  return {};
}

Handled RaceDesk::handle(Session& session, const Player& /*player*/,
                         const proto::JoinRace& request) {
  return enter_room(session, Purpose::join, request.code);
}

Handled RaceDesk::handle(Session& session, const proto::WatchRace& request) {
  return enter_room(session, Purpose::watch, request.code);
}

Handled RaceDesk::handle(Session& session, const Player& player, const proto::Queue& request) {
  if (auto checked = check_not_racing(session); !checked) return checked;
  if (auto checked = would_admit({Purpose::queue}); !checked) return checked;
  if (auto checked = no_shows_.check(player.id); !checked) return checked;
  context_.sessions.ask_store(
      session, JobKind::read,
      [id = player.id, pool = request.pool](Store& store) -> Result<int> {
        return store.rating(id, pool).value_or(records::RatingRecord{}).rating.rounded();
      },
      [this, pool = request.pool](Session& asker, int rating) {
        enter_queue(asker, pool, rating);
      });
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

Handled RaceDesk::would_admit(const Question& question) {
  if (question.kind != Purpose::queue) {
    const Room* room = rooms_.find(question.key);
    if (room == nullptr) return no_such_race();
    if (question.kind == Purpose::watch) return {};
    if (auto checked = room->check_open(); !checked) return checked;
  }
  if (context_.jobs.store_failing()) return store_unavailable();
  return {};
}

bool RaceDesk::sends_home_to_play(Session& session) {
  if (!session.guest || matchmaker_.holds(session.client) || context_.jobs.store_failing())
    return false;
  const Room* room = rooms_.room_of(session.signed_in().id);
  if (room != nullptr && room->state() != proto::RaceState::over) return false;
  leave_all(session);
  travel_.send_home(session);
  return true;
}

// Once an address has guessed too often even a right code is refused, or guessing would still pay.
Handled RaceDesk::enter_room(Session& session, Purpose how, std::string_view typed_code) {
  if (auto allowed = context_.allowances.code_guesses.check(session.address); !allowed) {
    return allowed;
  }
  const Question question{how, proto::plain_code(typed_code)};
  Room* room = rooms_.find(question.key);
  if (room != nullptr && session.player && rooms_.room_of(session.player->id) == room) {
    room->rejoin(session, session.client);
    return {};
  }
  if (auto checked = check_not_racing(session); !checked) return checked;
  if (room == nullptr) {
    look_elsewhere(session, question);
    return {};
  }

  if (auto admitted = would_admit(question); !admitted) return admitted;
  leave_all(session);
  if (how == Purpose::join) {
    rooms_.seat(*room, session, std::nullopt, session.client);
  } else {
    rooms_.watch(*room, session.client);
  }
  return {};
}

void RaceDesk::enter_queue(Session& session, proto::Pool pool, int rating) {
  context_.peers.claim(
      Claim::on(pool),
      context_.resuming(session.client,
                        [this, pool, rating](Session& asker, const Whereabouts& where) {
                          if (!where) return turn_away(asker, where.error());
                          if (*where) return travel_to(asker, **where, {Purpose::queue});
                          // Their lobby may have filled meanwhile.
                          if (auto checked = check_not_racing(asker); !checked)
                            return turn_away(asker, checked.error());
                          leave_all(asker);
                          matchmaker_.enter(asker, pool, rating);
                        }));
}

void RaceDesk::look_elsewhere(Session& session, const Question& question) {
  context_.peers.find(
      {Claim::Kind::room, question.key},
      context_.resuming(session.client, [this, question](Session& asker, const Whereabouts& where) {
        if (!where) return turn_away(asker, where.error());
        if (!*where) return turn_away(asker, no_such_race().value());
        travel_to(asker, **where, question);
      }));
}

// It asks first, since a refusal must not cost the session the place that it has here.
void RaceDesk::travel_to(Session& session, NodeId node, const Question& question) {
  context_.peers.ask(node, question,
                     context_.resuming(session.client, [this, node](Session& asker, Answer answer) {
                       if (auto* error = std::get_if<proto::Error>(&answer.message)) {
                         return turn_away(asker, std::move(*error));
                       }
                       if (auto checked = check_not_racing(asker); !checked)
                         return turn_away(asker, checked.error());
                       leave_all(asker);
                       travel_.send(asker, node);
                     }));
}

void RaceDesk::turn_away(const Session& session, proto::Error error) {
  if (error.code == ErrorCode::no_such_race)
    context_.allowances.code_guesses.spend(session.address);
  context_.sessions.reply(session.client, std::move(error));
}

Handled RaceDesk::check_not_racing(const Session& session) {
  if (!session.player || !rooms_.is_racing(session.player->id)) return {};
  return refuse(ErrorCode::game_in_progress, "You are still in a race. Finish or leave it first.");
}

void RaceDesk::leave_all(const Session& session) {
  matchmaker_.leave(session.client);
  rooms_.leave(session);
  if (session.player) solo_games_.set_aside(session.player->id);
}

}  // namespace tilerace::arena

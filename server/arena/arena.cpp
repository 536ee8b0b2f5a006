#include "server/arena/arena.hpp"

#include "engine/text.hpp"
#include "server/arena/accounts.hpp"
#include "server/arena/archive.hpp"
#include "server/arena/moderation.hpp"
#include "server/arena/newsroom.hpp"
#include "server/arena/race_desk.hpp"
#include "server/arena/reception.hpp"

namespace tilerace::arena {
namespace {

template <class Request, class... Candidates>
concept OneOf = (std::same_as<Request, Candidates> || ...);

PlayerId player_in(std::string_view claim_key) {
  return PlayerId{parse_number<std::int64_t>(claim_key).value_or(0)};
}

bool is_play(const proto::Decoded<proto::Request>& request) {
  return request.body && (std::holds_alternative<proto::Move>(*request.body) ||
                          std::holds_alternative<proto::Resign>(*request.body));
}

auto name_required() {
  return refuse(ErrorCode::hello_required, "This needs a name; send hello with a name or a token.");
}

}  // namespace

// Owns the parts, and says which one takes each request.
class Arena::Parts final : Sessions::Listener {
 public:
  Parts(Settings settings, const Ports& ports, Recovered recovered)
      : context(std::move(settings), ports, *this),
        scoreboard(context, std::move(recovered.rankings)),
        rooms({context, results, scoreboard, no_shows}, solo_games, std::move(recovered.races)),
        moderation(context, scoreboard, rooms, matchmaker, solo_games, recovered.banned_addresses) {
  }

  // Runs `event` in a turn, if the client is still there.
  void with_session(ClientId client, const auto& event) {
    context.timers.turn([&] {
      if (Session* session = context.sessions.find(client)) event(*session);
    });
  }

  // Nothing if the client has been turned away.
  Session* open_session(ClientId client, std::string address) {
    Session& session = context.sessions.open(client, std::move(address));
    if (context.timers.stopped()) {
      context.sessions.push(client, stopping_notice());
      context.sessions.close(session);
    } else if (auto allowed = moderation.check_address(session.address); !allowed) {
      context.sessions.dismiss(session, allowed.error().code, allowed.error().message);
    }
    return context.sessions.find(client);
  }

  void look_up(const std::string& address, const Query& query, Respond respond) {
    std::visit(
        [&]<class Body>(const Body& body) {
          if constexpr (OneOf<Body, proto::GetLeaderboard>) {
            scoreboard.look_up(address, body, std::move(respond));
          } else {
            look_up(body, std::move(respond));
          }
        },
        query);
  }
  void look_up(const proto::GetLeaderboards& /*query*/, const Respond& respond) const {
    respond(proto::Leaderboards{scoreboard.rankings().boards()});
  }
  void look_up(const proto::GetRaces& /*query*/, Respond respond) {
    rooms.list_all(std::move(respond));
  }
  void look_up(const proto::GetProfile& query, Respond respond) {
    archive.profile(query.name.value_or(""), std::move(respond));
  }
  void look_up(const proto::GetReplay& query, Respond respond) {
    archive.replay(query.game, {query.offset, Archive::replay_page_moves}, std::move(respond));
  }
  void look_up(const GetWholeReplay& query, Respond respond) {
    archive.replay(query.game, {0, proto::max_game_moves}, std::move(respond));
  }

  Context context;
  Scoreboard scoreboard;
  Results results{context, scoreboard};
  Archive archive{context, scoreboard};
  NoShows no_shows{context.timers};
  SoloGames solo_games{context,
                       results,
                       scoreboard,
                       {[this](PlayerId player) { return rooms.is_racing(player); },
                        [this](const Session& session) { rooms.step_out(session); },
                        [this](const Session& session) { rooms.rejoin(session); }}};
  Rooms rooms;
  Matchmaker matchmaker{context, rooms};
  Travel travel{context, scoreboard};
  RaceDesk race_desk{context, rooms, matchmaker, no_shows, solo_games, travel};
  Reception reception{context, results, rooms, solo_games, travel};
  Accounts accounts{context, scoreboard, rooms, matchmaker, solo_games};
  Moderation moderation;
  Newsroom newsroom{context, scoreboard, results, no_shows, moderation};

 private:
  Handled handle(Session& session, const proto::Request& request) override {
    return std::visit([&](const auto& body) { return from_anyone(session, body); }, request);
  }

  template <class Request>
  Handled from_anyone(Session& session, const Request& request) {
    if constexpr (OneOf<Request, proto::Hello>) {
      return reception.handle(session, request);
    } else if constexpr (OneOf<Request, proto::Ping, proto::Pong>) {
      return reply(session, proto::Pong{});
    } else {
      if (!session.greeted) return refuse(ErrorCode::hello_required, "Send hello first.");
      return from_watcher(session, request);
    }
  }

  template <class Request>
  Handled from_watcher(Session& session, const Request& request) {
    using namespace proto;
    if constexpr (OneOf<Request, GetLeaderboard>) {
      return scoreboard.handle(session, request);
    } else if constexpr (OneOf<Request, Unsubscribe>) {
      scoreboard.unsubscribe(session.client, request.board);
      return reply(session, Ok{});
    } else if constexpr (OneOf<Request, GetProfile>) {
      if (!request.name && !session.player) return name_required();
      archive.profile(request.name ? *request.name : session.signed_in().name,
                      context.sessions.replying_to(session));
      return {};
    } else if constexpr (OneOf<Request, GetLeaderboards, GetRaces, GetReplay>) {
      look_up(request, context.sessions.replying_to(session));
      return {};
    } else if constexpr (OneOf<Request, WatchRace, LeaveRace, LeaveQueue>) {
      return race_desk.handle(session, request);
    } else {
      if (!session.player) return name_required();
      return from_player(session, *session.player, request);
    }
  }

  template <class Request>
  Handled from_player(Session& session, const Player& player, const Request& request) {
    using namespace proto;
    if constexpr (OneOf<Request, Move, Resign>) {
      Room* room = rooms.room_of(player.id);
      if (room != nullptr && room->is_racing(player.id))
        return room->play(session, player.id, request);
      return solo_games.handle(session, player, request);
    } else if constexpr (OneOf<Request, NewGame, ResumeGame>) {
      if (race_desk.sends_home_to_play(session)) return {};
      return solo_games.handle(session, player, request);
    } else if constexpr (OneOf<Request, CreateRace, JoinRace, Queue>) {
      return race_desk.handle(session, player, request);
    } else if constexpr (OneOf<Request, StartRace, AddBot, RemovePlayer, Rematch>) {
      if (Room* room = rooms.room_of(player.id)) return room->handle(session, player.id, request);
      return refuse(ErrorCode::not_in_race, "You have no seat in a room; create or join a race.");
    } else if constexpr (OneOf<Request, ExportAccount>) {
      if (!context.jobs.store_failing()) solo_games.save(player.id);
      archive.export_page(player, request.offset, context.sessions.replying_to(session));
      return {};
    } else {
      return accounts.handle(session, player, request);
    }
  }

  Handled reply(const Session& session, proto::Message message) {
    context.sessions.reply(session.client, std::move(message));
    return {};
  }

  void parting(Session& session) override {
    results.parting(session);
    scoreboard.unsubscribe(session.client);
    matchmaker.leave(session.client);
    if (session.player) solo_games.set_aside(session.player->id);
    // A race that is cut short by a stop must come back as it was.
    if (!context.timers.stopped()) rooms.drop(session);
  }
};

proto::Notice stopping_notice() {
  return {proto::NoticeCode::stopping,
          "The server is stopping. Your games are saved for when it is back."};
}

Arena::Arena(Settings settings, Ports ports, Recovered recovered)
    : parts_(std::make_unique<Parts>(std::move(settings), ports, std::move(recovered))) {
  // The first turn submits jobs, so it waits until whoever owns the ports is ready for them.
  ports.clock.wake_at(ports.clock.now());
}

Arena::~Arena() = default;

void Arena::connect(ClientId client, std::string address) {
  parts_->context.timers.turn([&] { parts_->open_session(client, std::move(address)); });
}

void Arena::receive(ClientId client, proto::Decoded<proto::Request> request) {
  parts_->with_session(client, [&](Session& session) {
    if (!is_play(request)) parts_->results.heard_from(session);
    parts_->context.sessions.receive(session, std::move(request));
  });
}

void Arena::end_input(ClientId client) {
  parts_->with_session(client, [&](Session& session) {
    parts_->results.heard_from(session);
    parts_->context.sessions.end_input(session);
  });
}

void Arena::disconnect(ClientId client) {
  parts_->with_session(client, [&](Session& session) { parts_->context.sessions.close(session); });
}

void Arena::set_congested(ClientId client, bool congested) {
  parts_->with_session(client, [&](const Session& session) {
    parts_->context.sessions.set_congested(client, congested);
    if (congested) return;
    parts_->rooms.catch_up(session);
    parts_->scoreboard.catch_up(client);
  });
}

void Arena::query(const Visitor& visitor, Query query, Respond respond) {
  parts_->context.timers.turn([&] {
    if (auto allowed = parts_->moderation.check_address(visitor.address); !allowed) {
      return respond(allowed.error());
    }
    parts_->reception.admit(visitor, [this, address = visitor.address, query = std::move(query),
                                      respond = std::move(respond)](const Result<void>& admitted) {
      if (!admitted) return respond(admitted.error());
      parts_->look_up(address, query, respond);
    });
  });
}

void Arena::administer(admin::Command command, std::function<void(admin::Answer)> answer) {
  parts_->context.timers.turn([&] {
    std::visit([&](const auto& body) { parts_->moderation.run(body, std::move(answer)); }, command);
  });
}

void Arena::arrive(ClientId client, Traveller traveller, bool as_guest) {
  parts_->context.timers.turn([&] {
    Session* session = parts_->open_session(client, traveller.address);
    if (session == nullptr) return;
    session->guest = as_guest;
    parts_->scoreboard.resubscribe(client, std::move(traveller.subscriptions));
    parts_->reception.receive(*session, std::move(traveller));
  });
}

Answer Arena::answer(const Question& question) {
  if (question.kind == Question::Kind::races) return {parts_->rooms.list()};
  if (question.kind == Question::Kind::online) return {.lines = parts_->moderation.online()};
  if (question.kind == Question::Kind::seat) {
    const Room* room = parts_->rooms.room_of(player_in(question.key));
    return room == nullptr ? Answer{} : Answer{.lines = {room->code()}};
  }
  const Handled admitted = parts_->race_desk.would_admit(question);
  return admitted ? Answer{} : Answer{admitted.error()};
}

void Arena::hear(const std::vector<Bulletin>& bulletins) {
  parts_->context.timers.turn([&] { parts_->newsroom.hear(bulletins); });
}

void Arena::adopt(std::vector<OpenRace> races) {
  parts_->context.timers.turn([&] { parts_->rooms.adopt(std::move(races)); });
}

bool Arena::holds(const Claim& claim) {
  switch (claim.kind) {
    case Claim::Kind::room: return parts_->rooms.find(claim.key) != nullptr;
    case Claim::Kind::pool:
      return parts_->matchmaker.has_seekers(
          parse<proto::Pool>(claim.key).value_or(proto::Pool::unknown));
    case Claim::Kind::player: break;
  }
  const PlayerId player = player_in(claim.key);
  return parts_->context.sessions.find(player) != nullptr ||
         parts_->rooms.room_of(player) != nullptr;
}

void Arena::wake() {
  parts_->context.timers.wake();
}

void Arena::set_store_failing(bool failing) {
  Context& context = parts_->context;
  context.timers.turn([&] {
    if (context.jobs.store_failing() == failing) return;
    context.jobs.set_store_failing(failing);
    context.sessions.notify_all(store_notice(failing));
  });
}

void Arena::stop() {
  Context& context = parts_->context;
  context.timers.turn([&] {
    if (context.timers.stopped()) return;
    context.timers.stop();
    context.journal.flush();
    context.sessions.notify_all(stopping_notice());
    for (const ClientId client : context.sessions.clients()) {
      context.sessions.close(*context.sessions.find(client));
    }
  });
}

Census Arena::census() const {
  const Parts& parts = *parts_;
  return {.connections = parts.context.sessions.size(),
          .players = parts.context.sessions.players(),
          .games = parts.context.journal.games(),
          .rooms = parts.rooms.size(),
          .races = parts.rooms.races(),
          .queued = parts.matchmaker.size(),
          .subscriptions = parts.scoreboard.subscriptions(),
          .remembered = parts.context.allowances.size() + parts.no_shows.size(),
          .moves_total = parts.context.journal.moves_total(),
          .games_total = parts.results.games_total()};
}

}  // namespace tilerace::arena

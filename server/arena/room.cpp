#include "server/arena/room.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "server/arena/standings.hpp"

namespace tilerace::arena {
namespace {

using proto::RaceState;

constexpr std::size_t names_in_listing = 4;

}  // namespace

Room::Room(RaceContext shared, Listener& listener, std::string code, proto::RaceSettings settings,
           std::optional<proto::Pool> pool)
    : shared_(shared),
      context_(shared.context),
      listener_(listener),
      code_(std::move(code)),
      settings_(settings),
      pool_(pool),
      tidy_(context_.timers, [this] { free_held_seats(); }),
      late_announcement_(context_.timers, [this] { announce(); }) {}

Room::Room(RaceContext shared, Listener& listener, OpenRace open)
    : Room(shared, listener, open.race.code, open.race.settings, open.race.pool) {
  round_number_ = open.race.round;
  roster_ = Roster{open.race};
  Round::Listener& self = *this;
  round_ = std::make_unique<Round>(shared_, self, watchers_, std::move(open));
}

RaceState Room::state() const {
  if (round_) return round_->state();
  return aftermath_ ? RaceState::over : RaceState::lobby;
}

proto::RaceListing Room::listing() const {
  proto::RaceListing listing{.code = code_,
                             .state = state(),
                             .settings = settings_,
                             .pool = pool_,
                             .taken = roster_.size(),
                             .watchers = static_cast<int>(watchers_.size())};
  for (const Member& member : roster_.members()) {
    if (listing.names.size() < names_in_listing) listing.names.push_back(member.name);
  }
  return listing;
}

proto::Race Room::describe(std::optional<Seat> you) const {
  proto::Race race{.code = code_,
                   .state = state(),
                   .settings = settings_,
                   .pool = pool_,
                   .round = round_number_,
                   .players = roster_.players(),
                   .host = pool_ ? std::nullopt : roster_.host(),
                   .you = you};
  if (round_) round_->describe(race);
  if (aftermath_) race.elapsed = aftermath_->elapsed;
  return race;
}

// Coming and going

Handled Room::check_open() const {
  if (roster_.size() >= settings_.seats) {
    return refuse(ErrorCode::race_full, fmt::format("Race {} is full. You can watch it.", code_));
  }
  if (state() != RaceState::lobby) {
    return refuse(ErrorCode::race_started,
                  fmt::format("Race {} has begun or is over. You can watch it.", code_));
  }
  return {};
}

void Room::seat(const Session& session, std::optional<int> rating, std::optional<ClientId> asker) {
  const Player& player = session.signed_in();
  roster_.add({.player = player.id,
               .name = player.name,
               .bot = player.bot,
               .rating = rating,
               .client = session.client});
  // A rated room has no lobby to show.
  if (!pool_ || roster_.size() == settings_.seats) follow_roster(asker);
}

void Room::leave(PlayerId player) {
  unseat(member(player));
  follow_roster();
}

void Room::unseat(Member& member) {
  roster_.mark_left(member);
  if (member.player) listener_.unseated(*member.player);
  if (round_) round_->leave(member.seat, roster_.host());
}

void Room::drop(PlayerId player) {
  if (state() == RaceState::over) return leave(player);
  Member& dropped = member(player);
  if (!std::exchange(dropped.client, std::nullopt)) return;
  dropped.dropped_at = context_.timers.now();
  if (round_) {
    round_->detach(dropped.seat);
  } else {
    tidy_.set_by(dropped.dropped_at + seat_held);
  }
  follow_roster();
}

void Room::rejoin(const Session& session, std::optional<ClientId> asker) {
  Member& back = member(session.signed_in().id);
  const RaceState before = state();
  const bool is_news = std::exchange(back.client, session.client) != session.client;
  if (round_) round_->attach(back.seat, session.client);
  if (is_news && !announces_later(before)) {
    announce(asker);
  } else if (asker) {
    context_.sessions.reply(*asker, describe(back.seat));
  } else {
    context_.sessions.push(session.client, describe(back.seat));
  }
  catch_up(session.client);
  // The end of a countdown brings the game. Two so close together could cross with a move.
  if (round_ && state() != RaceState::countdown) round_->show_game(back.seat);
}

void Room::rename(PlayerId player, const std::string& name) {
  Member& renamed = member(player);
  if (std::exchange(renamed.name, name) == name) return;
  if (round_) round_->rename(renamed.seat, name);
  announce();
}

void Room::watch(ClientId client) {
  watchers_.push_back(client);
  context_.sessions.reply(client, describe(std::nullopt));
  catch_up(client);
  if (!aftermath_) return;
  if (aftermath_->boards) context_.sessions.push(client, *aftermath_->boards);
  if (aftermath_->result) context_.sessions.push(client, *aftermath_->result);
}

void Room::catch_up(ClientId client) {
  if (const auto boards = round_ ? round_->boards() : std::nullopt) {
    context_.sessions.push(client, *boards);
  }
}

bool Room::is_racing(PlayerId player) {
  return round_ && round_->playing(member(player).seat);
}

// Requests

Handled Room::check_host_between_races(PlayerId player) {
  if (pool_) return refuse(ErrorCode::not_host, "A rated race has no host.");
  if (roster_.host() != member(player).seat) {
    return refuse(ErrorCode::not_host, "Only the room's host can do that; ask them.");
  }
  if (round_) return refuse(ErrorCode::not_allowed, "The race has begun; wait until it is over.");
  return {};
}

Handled Room::handle(Session& session, PlayerId player, const proto::StartRace& /*request*/) {
  if (auto checked = check_host_between_races(player); !checked) return checked;
  if (aftermath_) return refuse(ErrorCode::not_allowed, "This race is over; ask for a rematch.");
  if (roster_.size() < proto::min_seats) {
    return refuse(ErrorCode::not_allowed, "A race needs two. Share the code, or add a bot.");
  }
  if (context_.jobs.store_failing()) return store_unavailable();
  start_round();
  announce(session.client);
  return {};
}

Handled Room::handle(Session& session, PlayerId player, const proto::AddBot& request) {
  if (auto checked = check_host_between_races(player); !checked) return checked;
  if (auto checked = check_open(); !checked) return checked;
  const auto is_house_bot = [](const Member& member) { return member.strength.has_value(); };
  if (std::ranges::count_if(roster_.members(), is_house_bot) >= max_house_bots) {
    return refuse(ErrorCode::not_allowed,
                  fmt::format("A room takes {} bots at most.", max_house_bots));
  }
  if (context_.jobs.store_failing()) return store_unavailable();
  Member& bot = roster_.add({.bot = true, .strength = request.strength});
  bot.name = house_bot_name(request.strength, bot.seat);
  follow_roster(session.client);
  return {};
}

Handled Room::handle(Session& session, PlayerId player, const proto::RemovePlayer& request) {
  if (auto checked = check_host_between_races(player); !checked) return checked;
  Member* removed = roster_.find(request.seat);
  if (removed == nullptr || removed->player == player) {
    return refuse(ErrorCode::bad_request, "\"seat\" must be the seat of another player.");
  }
  if (removed->client) {
    context_.sessions.push(
        *removed->client,
        proto::Notice{.code = proto::NoticeCode::removed,
                      .message = fmt::format("The host removed you from race {}.", code_)});
  }
  unseat(*removed);
  follow_roster(session.client);
  return {};
}

Handled Room::handle(Session& session, PlayerId player, const proto::Rematch& /*request*/) {
  if (!aftermath_) return refuse(ErrorCode::not_allowed, "A rematch comes after a race is over.");
  if (pool_ && roster_.size() < proto::min_seats) {
    return refuse(ErrorCode::not_allowed, "Your rival has left. Queue for a new one.");
  }
  if (context_.jobs.store_failing()) return store_unavailable();
  if (auto allowed = context_.allowances.take_new_game(player); !allowed) return allowed;
  member(player).ready = true;
  follow_roster(session.client);
  return {};
}

// From state to state

// Draws the consequences of a change in the roster, and tells everybody.
void Room::follow_roster(std::optional<ClientId> asker) {
  const RaceState before = state();
  if (!round_) {
    roster_.remove_those_who_left();
    const auto& members = roster_.members();
    if (std::ranges::none_of(members, &Member::present)) return tidy_.set(context_.timers.now());

    const bool rematch = aftermath_ && (!pool_ || roster_.size() == settings_.seats) &&
                         std::ranges::all_of(members, [](const Member& member) {
                           return member.ready || !member.player;
                         });
    if (rematch) {
      aftermath_.reset();
      ++round_number_;
      for (Member& member : roster_.members()) member.ready = false;
    }
    const int needed = rematch ? proto::min_seats : settings_.seats;
    if (!aftermath_ && roster_.size() >= needed) start_round();
  }

  if (!announces_later(before)) return announce(asker);
  for (const Member& member : roster_.members()) {
    if (asker && member.client == asker) context_.sessions.reply(*asker, describe(member.seat));
  }
}

// Each member gets a message of their own, so a crowd's comings and goings are told together.
bool Room::announces_later(RaceState before) {
  const bool crowded = roster_.members().size() + watchers_.size() > Audience::max_quick_lanes;
  if (!crowded || state() != before) return false;
  late_announcement_.set_by(context_.timers.now() + Audience::slow_delay);
  return true;
}

void Room::start_round() {
  OpenRace drawn = Round::draw(context_, {.code = code_,
                                          .round = round_number_,
                                          .settings = settings_,
                                          .pool = pool_,
                                          .host = roster_.host(),
                                          .entrants = roster_.entrants()});
  Round::Listener& self = *this;
  round_ = std::make_unique<Round>(shared_, self, watchers_, std::move(drawn));
  round_->count_down();
  for (const Member& member : roster_.members()) {
    if (member.player) listener_.starts_racing(*member.player);
    if (member.client) round_->attach(member.seat, *member.client);
  }
}

void Room::round_stored(const std::optional<records::RaceRecord>& race) {
  aftermath_ = std::make_unique<Aftermath>(Aftermath{.boards = round_->boards()});
  round_.reset();
  if (race) {
    aftermath_->result = race_over_of(*race);
    aftermath_->elapsed = race->clock;
    for (const records::Entrant& entrant : race->entrants) {
      Member& racer = *roster_.find(entrant.seat);
      racer.rating = entrant.rating;
      if (&entrant == sole_winner(*race)) ++racer.wins;
    }
  }
  for (Member& member : roster_.members()) {
    if (member.present() && !member.client) unseat(member);
  }
  roster_.remove_those_who_left();
  announce();

  if (aftermath_->result) {
    // A racer who has left and come back to watch is told as a racer.
    std::vector<ClientId> outsiders = watchers_;
    for (const records::Entrant& entrant : race->entrants) {
      const Session* racer = entrant.player ? context_.sessions.find(*entrant.player) : nullptr;
      if (racer != nullptr) std::erase(outsiders, racer->client);
    }
    context_.sessions.broadcast(outsiders, *aftermath_->result);
  }
  tidy_.set(context_.timers.now());
}

void Room::announce(std::optional<ClientId> asker) {
  late_announcement_.cancel();
  proto::Race race = describe(std::nullopt);
  context_.sessions.broadcast(watchers_, race);
  for (const Member& member : roster_.members()) {
    if (!member.client) continue;
    race.you = member.seat;
    if (member.client == asker) {
      context_.sessions.reply(*member.client, race);
    } else {
      context_.sessions.push(*member.client, race);
    }
  }
}

// Also where an empty room ends, since no caller of the room's is waiting on an alarm.
void Room::free_held_seats() {
  if (round_) return;
  bool freed = false;
  for (Member& member : roster_.members()) {
    if (!member.present() || member.client) continue;
    if (member.dropped_at + seat_held > context_.timers.now()) {
      tidy_.set_by(member.dropped_at + seat_held);
    } else {
      unseat(member);
      freed = true;
    }
  }
  if (std::ranges::none_of(roster_.members(), &Member::present)) return listener_.emptied(*this);
  if (freed) follow_roster();
}

}  // namespace tilerace::arena

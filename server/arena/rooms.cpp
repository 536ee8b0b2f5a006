#include "server/arena/rooms.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace tilerace::arena {
namespace {

template <class Key>
Room* room_under(const boost::unordered_flat_map<Key, Room*>& rooms, Key key) {
  const auto found = rooms.find(key);
  return found == rooms.end() ? nullptr : found->second;
}

// Rooms that can be joined come first, and then the most watched.
auto appeal(proto::RaceState state, std::size_t watchers, std::string_view code) {
  return std::tuple{state == proto::RaceState::lobby, watchers, code};
}

void keep_most_inviting(auto& rooms, const auto& appeal_of) {
  const std::size_t kept = std::min(rooms.size(), Rooms::max_listed);
  std::ranges::partial_sort(rooms, rooms.begin() + kept, std::greater{}, appeal_of);
  rooms.resize(kept);
}

}  // namespace

Rooms::Rooms(RaceContext shared, SoloGames& solo_games, std::vector<OpenRace> interrupted)
    : shared_(shared), solo_games_(solo_games) {
  adopt(std::move(interrupted));
}

void Rooms::adopt(std::vector<OpenRace> races) {
  Room::Listener& self = *this;
  for (OpenRace& race : races) {
    // Only a result that could never be stored leaves two rounds of one room. The other one waits.
    if (rooms_.contains(race.race.code)) continue;
    Room& room = add(std::make_unique<Room>(shared_, self, std::move(race)));
    for (const Member& member : room.roster().members()) {
      if (member.player && !member.left) seats_[*member.player] = &room;
    }
  }
}

Room* Rooms::open(const proto::RaceSettings& settings, std::optional<proto::Pool> pool) {
  auto code = shared_.context.peers.new_code();
  while (code && rooms_.contains(*code)) code = shared_.context.peers.new_code();
  if (!code) return nullptr;
  Room::Listener& self = *this;
  return &add(std::make_unique<Room>(shared_, self, std::move(*code), completed(settings), pool));
}

Room& Rooms::add(std::unique_ptr<Room> room) {
  Room& added = *room;
  if (added.settings().is_public) public_rooms_[added.code()] = &added;
  rooms_[added.code()] = std::move(room);
  return added;
}

Room* Rooms::find(const std::string& code) {
  const auto found = rooms_.find(code);
  return found == rooms_.end() ? nullptr : found->second.get();
}

Room* Rooms::room_of(PlayerId player) {
  return room_under(seats_, player);
}

Room* Rooms::watched_by(ClientId client) {
  return room_under(watching_, client);
}

bool Rooms::is_racing(PlayerId player) {
  Room* room = room_of(player);
  return room != nullptr && room->is_racing(player);
}

void Rooms::seat(Room& room, const Session& session, std::optional<int> rating,
                 std::optional<ClientId> asker) {
  seats_[session.signed_in().id] = &room;
  room.seat(session, rating, asker);
}

void Rooms::watch(Room& room, ClientId client) {
  watching_[client] = &room;
  room.watch(client);
}

void Rooms::unwatch(ClientId client) {
  Room* room = watched_by(client);
  watching_.erase(client);
  if (room != nullptr) room->unwatch(client);
}

void Rooms::leave(const Session& session) {
  unwatch(session.client);
  if (!session.player) return;
  if (Room* room = room_of(session.player->id)) room->leave(session.player->id);
}

void Rooms::step_out(const Session& session) {
  const Room* room = room_of(session.signed_in().id);
  if (room == nullptr || room->state() == proto::RaceState::over) leave(session);
}

void Rooms::drop(const Session& session) {
  unwatch(session.client);
  if (!session.player) return;
  if (Room* room = room_of(session.player->id)) room->drop(session.player->id);
}

void Rooms::rejoin(const Session& session) {
  if (Room* room = room_of(session.signed_in().id)) {
    unwatch(session.client);
    room->rejoin(session, std::nullopt);
  }
}

void Rooms::catch_up(const Session& session) {
  Room* room = session.player ? room_of(session.player->id) : nullptr;
  if (room == nullptr) room = watched_by(session.client);
  if (room != nullptr) room->catch_up(session.client);
}

proto::Races Rooms::list() const {
  std::vector<const Room*> listed;
  for (const auto& [code, room] : public_rooms_) {
    if (room->state() != proto::RaceState::over) listed.push_back(room);
  }
  proto::Races races{.total = static_cast<int>(listed.size())};
  keep_most_inviting(listed, [](const Room* room) {
    return appeal(room->state(), room->watchers().size(), room->code());
  });
  for (const Room* room : listed) races.races.push_back(room->listing());
  return races;
}

void Rooms::list_all(Respond respond) {
  shared_.context.peers.ask_all({Question::Kind::races}, [this, respond = std::move(respond)](
                                                             const std::vector<Answer>& answers) {
    proto::Races all = list();
    for (const Answer& answer : answers) {
      const auto* more = std::get_if<proto::Races>(&answer.message);
      if (more == nullptr) continue;
      all.total += more->total;
      all.races.insert(all.races.end(), more->races.begin(), more->races.end());
    }
    keep_most_inviting(all.races, [](const proto::RaceListing& race) {
      return appeal(race.state, race.watchers, race.code);
    });
    shared_.context.timers.turn([&] { respond(std::move(all)); });
  });
}

std::size_t Rooms::races() const {
  return std::ranges::count_if(rooms_, [](const auto& entry) {
    const proto::RaceState state = entry.second->state();
    return state != proto::RaceState::lobby && state != proto::RaceState::over;
  });
}

void Rooms::emptied(Room& room) {
  const std::string code = room.code();  // NOLINT(*-copy-initialization): it outlives the room
  shared_.context.sessions.broadcast(
      room.watchers(), proto::Notice{.code = proto::NoticeCode::room_closed,
                                     .message = fmt::format("Everybody has left race {}.", code)});
  for (const ClientId watcher : room.watchers()) watching_.erase(watcher);
  public_rooms_.erase(code);
  rooms_.erase(code);
}

}  // namespace tilerace::arena

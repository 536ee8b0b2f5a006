// All the rooms, and which one each player sits in and each client watches.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/arena/room.hpp"
#include "server/arena/solo_games.hpp"

namespace tilerace::arena {

class Rooms final : Room::Listener {
 public:
  static constexpr std::size_t max_listed = 50;

  Rooms(RaceContext shared, SoloGames& solo_games, std::vector<OpenRace> interrupted);

  // Takes on races that were cut off, paused.
  void adopt(std::vector<OpenRace> races);
  // The room stays only if somebody is seated in the same turn. There is none without a code.
  Room* open(const proto::RaceSettings& settings, std::optional<proto::Pool> pool = {});
  Room* find(const std::string& code);
  Room* room_of(PlayerId player);
  Room* watched_by(ClientId client);
  bool is_racing(PlayerId player);

  // The session must be in no room.
  void seat(Room& room, const Session& session, std::optional<int> rating,
            std::optional<ClientId> asker);
  void watch(Room& room, ClientId client);
  // Gives up the session's seat, or stops it watching.
  void leave(const Session& session);
  // Like leave(), but keeps a seat in a room that is not over.
  void step_out(const Session& session);
  // Like leave(), but the seat is held for a while.
  void drop(const Session& session);
  // Puts a player who has come back in their seat, if they have one.
  void rejoin(const Session& session);
  void catch_up(const Session& session);

  // The public rooms of this arena, and of all arenas.
  proto::Races list() const;
  void list_all(Respond respond);
  std::size_t size() const { return rooms_.size(); }
  std::size_t races() const;

 private:
  void unseated(PlayerId player) override { seats_.erase(player); }
  void starts_racing(PlayerId player) override { solo_games_.set_aside(player); }
  void emptied(Room& room) override;
  Room& add(std::unique_ptr<Room> room);
  void unwatch(ClientId client);

  RaceContext shared_;
  SoloGames& solo_games_;
  std::unordered_map<std::string, std::unique_ptr<Room>> rooms_;
  std::map<std::string, const Room*> public_rooms_;
  boost::unordered_flat_map<PlayerId, Room*> seats_;
  boost::unordered_flat_map<ClientId, Room*> watching_;
};

}  // namespace tilerace::arena

// All the rooms, and which one each player sits in and each client watches.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "server/arena/room.hpp"
#include "server/arena/solo_games.hpp"

namespace tilerace::arena {

class Rooms final : Room::Listener {
 public:
  static constexpr std::size_t code_length = 6;
  static constexpr std::size_t max_listed = 50;

  Rooms(RaceContext shared, SoloGames& solo_games, std::vector<OpenRace> interrupted);

  // The room stays only if somebody is seated in the same turn.
  Room& open(const proto::RaceSettings& settings, std::optional<proto::Pool> pool = {});
  // By a code as somebody typed it.
  Room* find(std::string_view code);
  Room* room_of(PlayerId player);
  Room* watched_by(ClientId client);
  bool is_racing(PlayerId player);

  // The session must be in no room.
  void seat(Room& room, const Session& session, std::optional<int> rating,
            std::optional<ClientId> asker);
  void watch(Room& room, ClientId client);
  // Gives up the session's seat, or stops it watching.
  void leave(const Session& session);
  // Like leave(), but the seat is held for a while.
  void drop(const Session& session);
  // Puts a player who has come back in their seat, if they have one.
  void rejoin(const Session& session);
  void catch_up(const Session& session);

  proto::Races list() const;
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
  std::unordered_map<PlayerId, Room*> seats_;
  std::unordered_map<ClientId, Room*> watching_;
};

}  // namespace tilerace::arena

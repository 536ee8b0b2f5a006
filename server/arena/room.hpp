// A room: its lobby, the rounds raced in it, and those who watch.
//
//   lobby -> a Round (countdown, running; paused after a restart) -> over -> a Round, or lobby
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/arena/roster.hpp"
#include "server/arena/round.hpp"

namespace tilerace::arena {

class Room final : Round::Listener {
 public:
  static constexpr std::chrono::seconds seat_held{30};  // in a lobby, after a drop
  static constexpr int max_house_bots = 15;

  class Listener {
   public:
    virtual void unseated(PlayerId player) = 0;
    virtual void starts_racing(PlayerId player) = 0;
    // No player is left. The listener destroys the room.
    virtual void emptied(Room& room) = 0;

   protected:
    ~Listener() = default;
  };

  Room(RaceContext shared, Listener& listener, std::string code, proto::RaceSettings settings,
       std::optional<proto::Pool> pool);
  // A room whose race was interrupted by a restart.
  Room(RaceContext shared, Listener& listener, OpenRace open);

  const std::string& code() const { return code_; }
  const proto::RaceSettings& settings() const { return settings_; }
  proto::RaceState state() const;
  const Roster& roster() const { return roster_; }
  const std::vector<ClientId>& watchers() const { return watchers_; }
  proto::RaceListing listing() const;
  proto::Race describe(std::optional<Seat> you) const;

  Handled check_open() const;
  // `asker` gets the room's new state as a reply, and everybody else as a push.
  void seat(const Session& session, std::optional<int> rating, std::optional<ClientId> asker);
  void leave(PlayerId player);
  void drop(PlayerId player);
  void rejoin(const Session& session, std::optional<ClientId> asker);
  void rename(PlayerId player, const std::string& name);

  void watch(ClientId client);
  void unwatch(ClientId client) { std::erase(watchers_, client); }
  void catch_up(ClientId client);

  bool is_racing(PlayerId player);
  Handled handle(Session& session, PlayerId player, const proto::StartRace& request);
  Handled handle(Session& session, PlayerId player, const proto::AddBot& request);
  Handled handle(Session& session, PlayerId player, const proto::RemovePlayer& request);
  Handled handle(Session& session, PlayerId player, const proto::Rematch& request);
  // A move or a resignation, by a player who is_racing().
  Handled play(Session& session, PlayerId player, const auto& request) {
    return round_->handle(session, member(player).seat, request);
  }

 private:
  void round_changed() override { announce(); }
  void round_stored(const std::optional<records::RaceRecord>& race) override;

  Member& member(PlayerId player) { return *roster_.find(player); }
  Handled check_host_between_races(PlayerId player);
  void unseat(Member& member);
  void start_round();
  void follow_roster(std::optional<ClientId> asker = {});
  bool announces_later(proto::RaceState before);
  void announce(std::optional<ClientId> asker = {});
  void free_held_seats();

  RaceContext shared_;
  Context& context_;
  Listener& listener_;
  std::string code_;
  proto::RaceSettings settings_;
  std::optional<proto::Pool> pool_;
  int round_number_ = 1;
  Roster roster_;
  std::vector<ClientId> watchers_;
  std::unique_ptr<Round> round_;
  // What a room that is over shows to a late watcher.
  struct Aftermath {
    std::optional<proto::Progress> boards;
    std::optional<proto::RaceOver> result;
    Millis elapsed{};
  };
  std::unique_ptr<Aftermath> aftermath_;
  Alarm tidy_;
  Alarm late_announcement_;
};

}  // namespace tilerace::arena

// Where HTTP and the admin socket put the questions that only the arena's thread can answer. Any
// thread may ask; the answer is given on the arena's.
#pragma once

#include <deque>
#include <functional>
#include <string>

#include "server/net/network.hpp"
#include "server/net/response.hpp"
#include "server/net/tally.hpp"

namespace tilerace::net {

class Desk {
 public:
  // A long game's replay takes tens of megabytes and a worker, so replays take turns.
  static constexpr std::size_t max_replays_in_work = 2;
  static constexpr std::size_t max_replays_waiting = 512;

  using Post = std::function<void(std::function<void()>)>;
  using Deliver = std::function<void(Outcome)>;

  Desk(Hooks hooks, const Limits& limits, Post to_arena)
      : hooks_(std::move(hooks)), limits_(limits), to_arena_(std::move(to_arena)) {}

  void query(arena::Visitor visitor, arena::Query query, arena::Respond respond);
  void fetch_replay(arena::Visitor visitor, arena::GetWholeReplay replay, Deliver deliver);
  void check_health(Deliver deliver);
  void check_readiness(Deliver deliver);
  void scrape_metrics(Deliver deliver);
  void administer(std::string line, std::function<void(std::string)> answer);

  // On the arena's thread.
  void start_draining() { draining_ = true; }

 private:
  struct ReplayOrder {
    arena::Visitor visitor;
    arena::GetWholeReplay replay;
    Deliver deliver;
  };

  void start_replays();
  void write_replay(proto::Replay replay, Deliver deliver);
  void finish_replay(Outcome outcome, const Deliver& deliver);

  Hooks hooks_;
  const Limits& limits_;
  Post to_arena_;
  std::deque<ReplayOrder> replays_waiting_;
  std::size_t replays_in_work_ = 0;
  // Shared with the downloads themselves, any of which may be the last thing to go.
  std::shared_ptr<Tally::Count> download_bytes_ = std::make_shared<Tally::Count>();
  bool draining_ = false;
};

}  // namespace tilerace::net

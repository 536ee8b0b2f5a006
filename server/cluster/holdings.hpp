// The players, rooms and pools that this node has claimed. It lets go of each when the arena has.
#pragma once

#include <map>
#include <set>

#include "server/arena/arena.hpp"
#include "server/arena/random.hpp"
#include "server/cluster/node_jobs.hpp"

namespace tilerace::cluster {

class Holdings {
 public:
  // Room codes are claimed ahead, so that making a room waits for nothing.
  static constexpr std::size_t spare_codes = 2048;

  Holdings(NodeId self, NodeJobs& jobs, arena::Entropy& entropy)
      : self_(self), jobs_(jobs), random_(entropy) {}

  void claim(const arena::Claim& claim, std::function<void(arena::Whereabouts)> then);
  void find(const arena::Claim& claim, std::function<void(arena::Whereabouts)> then);
  std::optional<std::string> new_code();
  // For races that were claimed as they were taken over.
  void add(const std::vector<arena::OpenRace>& races);

  // `then` is told whether it worked. By then all that the arena handed over before is stored.
  void release(const arena::Claim& claim, std::function<void(bool)> then);
  // To be called now and then: releases what the arena has let go of, and claims codes.
  void tidy(arena::Arena& arena);
  void claim_codes();

 private:
  NodeId self_;
  NodeJobs& jobs_;
  arena::Random random_;
  std::set<arena::Claim> held_;
  std::map<arena::Claim, int> being_claimed_;
  std::vector<std::string> codes_;
  bool claiming_codes_ = false;
};

}  // namespace tilerace::cluster

// Questions to other nodes' arenas. Each gets an answer, if only `unavailable` when its link
// breaks.
#pragma once

#include <map>

#include "server/arena/arena.hpp"
#include "server/cluster/links.hpp"

namespace tilerace::cluster {

class Inquiries {
 public:
  explicit Inquiries(Links& links) : links_(links) {}

  void ask(NodeId node, const arena::Question& question, std::function<void(arena::Answer)> then);
  void ask_all(const arena::Question& question,
               std::function<void(std::vector<arena::Answer>)> then);

  void on_frame(arena::Arena& arena, NodeId peer, const Frame& frame);
  void on_break(NodeId peer);

 private:
  struct Open {
    std::function<void(arena::Answer)> then;
    std::vector<std::string> lines;  // so far
  };

  void send_answer(NodeId peer, ClientId number, arena::Answer answer);

  Links& links_;
  std::uint64_t asked_ = 0;
  std::map<std::pair<NodeId, ClientId>, Open> open_;
};

}  // namespace tilerace::cluster

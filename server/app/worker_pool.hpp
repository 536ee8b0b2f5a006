// Threads for password hashing and bots, which give way to the game's own.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "server/arena/ports.hpp"

namespace tilerace::app {

// Its queue is bounded by its callers: a connection or a bot has one task at a time.
class WorkerPool final : public arena::Workers {
 public:
  // `post` runs a task on the arena's thread, and is called from the workers'.
  using Post = std::function<void(std::function<void()>)>;

  WorkerPool(unsigned threads, Post post);

  void run(std::function<void()> work, std::function<void()> done) override;
  std::size_t waiting() const;

 private:
  struct Task {
    std::function<void()> work;
    std::function<void()> done;
  };

  void serve(const std::stop_token& stop);

  Post post_;
  mutable std::mutex mutex_;
  std::condition_variable_any queued_;
  std::deque<Task> tasks_;
  // Last, so that they finish the work under way before the rest goes. Waiting tasks are dropped.
  std::vector<std::jthread> threads_;
};

}  // namespace tilerace::app

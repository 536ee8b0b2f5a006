#include "server/app/worker_pool.hpp"

#include <spdlog/spdlog.h>
#include <unistd.h>

namespace tilerace::app {
namespace {

// Leaves a worker a quarter of a core that the game's thread also wants.
constexpr int worker_niceness = 5;

}  // namespace

WorkerPool::WorkerPool(unsigned threads, Post post) : post_(std::move(post)) {
  while (threads_.size() < threads) {
    threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
  }
}

void WorkerPool::run(std::function<void()> work, std::function<void()> done) {
  {
    const std::scoped_lock lock{mutex_};
    tasks_.push_back({std::move(work), std::move(done)});
  }
  queued_.notify_one();
}

std::size_t WorkerPool::waiting() const {
  const std::scoped_lock lock{mutex_};
  return tasks_.size();
}

void WorkerPool::serve(const std::stop_token& stop) {
  // On Linux this changes the calling thread alone. Where it is forbidden, the work is still done.
  [[maybe_unused]] const int niceness = ::nice(worker_niceness);
  while (true) {
    std::unique_lock lock{mutex_};
    queued_.wait(lock, stop, [this] { return !tasks_.empty(); });
    if (stop.stop_requested()) return;
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    try {
      task.work();
    } catch (const std::exception& error) {
      spdlog::error("a worker's task failed: {}", error.what());
    }
    // The task goes back whole, so that what it captured is destroyed where it was made.
    post_([finished = std::move(task)] { finished.done(); });
  }
}

}  // namespace tilerace::app

// A stand-in for an event loop: other threads post tasks, and the test runs them.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stdexcept>

namespace tilerace::test {

class TaskQueue {
 public:
  void post(std::function<void()> task) {
    const std::scoped_lock lock{mutex_};
    tasks_.push_back(std::move(task));
    posted_.notify_one();
  }

  void run_until(const std::function<bool()>& finished) {
    while (!finished()) next()();
  }

 private:
  static constexpr std::chrono::seconds max_wait{60};

  std::function<void()> next() {
    std::unique_lock lock{mutex_};
    if (!posted_.wait_for(lock, max_wait, [this] { return !tasks_.empty(); })) {
      throw std::runtime_error{"no task was posted"};
    }
    auto task = std::move(tasks_.front());
    tasks_.pop_front();
    return task;
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> tasks_;
};

}  // namespace tilerace::test

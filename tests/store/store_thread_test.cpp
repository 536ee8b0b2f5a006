#include "server/store/store_thread.hpp"

#include <latch>

#include "tests/store/faulty_disk.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/task_queue.hpp"

namespace tilerace::test {
namespace {

using namespace std::chrono_literals;
using JobKind = records::Job::Kind;

struct RunningStoreThread {
  static constexpr std::size_t max_backlog_jobs = 4;

  FaultyDisk disk;
  TaskQueue loop;
  std::string log;
  std::optional<std::string> failure;
  std::latch disk_answers{1};
  store::StoreThread thread{store_on(std::make_unique<FaultyConnection>(disk)),
                            {.post = [this](auto task) { loop.post(std::move(task)); },
                             .on_health = [this](const auto& why) { failure = why; },
                             .on_fault = [this](const auto& fault) { log += fault; },
                             .on_commit = [](auto) {}},
                            max_backlog_jobs};

  void submit(JobKind kind, const std::string& name) { thread.submit(job_about(kind, name, log)); }

  bool drain(Millis patience) {
    std::optional<bool> drained;
    thread.drain(std::chrono::steady_clock::now() + patience, [&](bool all) { drained = all; });
    loop.run_until([&] { return drained.has_value(); });
    return drained == true;
  }
};

}  // namespace

TEST_CASE_METHOD(RunningStoreThread, "a drain waits even for the jobs that outcomes submit") {
  thread.submit(
      {JobKind::read, [](records::Store&) {}, [this](bool) { submit(JobKind::insist, "b"); }});
  thread.submit({JobKind::insist, [](records::Store&) { throw std::logic_error{"(bug)"}; }, {}});
  submit(JobKind::insist, "a");
  CHECK(log.empty());
  CHECK(drain(1h));
  CHECK(log == "(bug)a+b+");
}

TEST_CASE_METHOD(RunningStoreThread, "a drain gives up at its deadline") {
  disk.full = true;
  submit(JobKind::insist, "a");
  CHECK_FALSE(drain(20ms));
  CHECK(thread.backlog() == 1);
}

TEST_CASE_METHOD(RunningStoreThread, "the store's thread reports a failure and its end") {
  disk.full = true;
  submit(JobKind::attempt, "a");
  loop.run_until([&] { return failure.has_value(); });
  CHECK(failure == "disk full");
  disk.full = false;
  loop.run_until([&] { return !failure; });
  CHECK(log == "a-");
}

TEST_CASE_METHOD(RunningStoreThread, "behind a disk that hangs only insisting jobs pile up") {
  thread.submit({JobKind::insist, [this](records::Store&) { disk_answers.wait(); }, {}});
  for (const auto* name : {"a", "b", "c", "d"}) submit(JobKind::insist, name);
  submit(JobKind::read, "e");
  submit(JobKind::attempt, "f");
  CHECK_FALSE(failure);
  loop.run_until([&] { return log.size() == 4; });
  CHECK(log == "e-f-");
  CHECK(failure);

  disk_answers.count_down();
  CHECK(drain(1h));
  CHECK(log == "e-f-a+b+c+d+");
  CHECK_FALSE(failure);
}

}  // namespace tilerace::test

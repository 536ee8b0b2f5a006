// The real core, batcher and SQL, with everything around them faked: time passes only when a test
// says so, and the same seed gives the same run.
#pragma once

#include <deque>
#include <map>
#include <random>

#include "server/core/core.hpp"
#include "server/core/runtime/headlines.hpp"
#include "server/records/store.hpp"
#include "server/store/batcher.hpp"
#include "server/store/read_queue.hpp"
#include "tests/core/harness/disk.hpp"

namespace tilerace::harness {

using namespace std::chrono_literals;
using core::ClientId;
using core::Duration;
using core::Instant;

// A message on its way to a client.
struct Letter {
  proto::Message message;
  std::optional<proto::RequestId> answers;  // nothing if it was pushed
};

// The server's end of a connection.
struct Line {
  std::deque<Letter> letters;
  bool closed = false;
};

class Server final : core::Clock,
                     core::ClientOutput,
                     core::Workers,
                     core::Entropy,
                     core::HeadlineOutput,
                     records::Storage,
                     records::Readers {
 public:
  // A Wednesday, at noon.
  static constexpr proto::UnixTime epoch{proto::Day{std::chrono::January / 16 / 2030} + 12h};

  // It is started, and its password hashes are as cheap as they come.
  explicit Server(core::Settings settings = {}, std::uint64_t seed = 1);
  ~Server() override;

  Instant now() override { return now_; }
  proto::UnixTime wall() override;
  // Runs all that falls due, each thing at its own time.
  void pass(Duration time);
  void pass_until(proto::UnixTime time) { pass(time - wall()); }
  void settle() { pass({}); }
  // Time passes, and what falls due has not run yet.
  void stall(Duration time) { now_ += time; }
  void jump_wall_clock(Millis by) { wall_at_zero_ += by; }

  bool running() const { return core_ != nullptr; }
  // Loses all that is not committed, and every connection.
  void crash();
  // These two mend the disk first.
  void stop();
  void start();

  core::Core& core() { return *core_; }
  std::size_t jobs_waiting() const { return batcher_->size(); }
  Disk& disk() { return *disk_; }
  // For looking behind the core's back, or changing things while it is stopped.
  records::Store& store() { return *store_; }

  ClientId connect(std::string address);
  Line& line(ClientId client) { return lines_.at(client); }
  // These settle, and throw if there is no answer then.
  proto::Message query(core::Query query, const core::Visitor& visitor = {"192.0.2.200", {}});
  core::admin::Answer administer(core::admin::Command command);

  // Asked each time: how long a commit takes to begin or to be reported, or a worker to finish.
  std::function<Duration()> latency = [] { return Duration{}; };
  // What a transaction or a look-up takes on top of that, for each of Disk::work().
  Duration work_cost{};
  // Of any transaction on the writing connection, at that cost.
  Duration longest_write{};
  // Unless this is set, a job that fails for good is an exception.
  bool expects_faults = false;
  // Sees each message as the core sends it.
  std::function<void(ClientId, const Letter&)> tap;
  bool takes_headlines = false;  // from the next start
  std::vector<core::Headline> headlines;

 private:
  void wake_at(Instant when) override { wake_ = when; }
  void reply(ClientId client, const proto::RequestId& id, proto::Message message) override;
  void push(ClientId client, proto::Message message) override;
  void broadcast(std::span<const ClientId> clients, proto::Message message) override;
  void close(ClientId client) override { line(client).closed = true; }
  void run(std::function<void()> work, std::function<void()> done) override;
  void fill(std::span<std::uint8_t> bytes) override;
  void publish(const core::Headline& headline) override { headlines.push_back(headline); }
  void submit(records::Job job) override;
  void look_up(const std::string& address, records::Job job) override;
  void start_reads();

  void post(ClientId client, Letter letter);
  std::optional<Instant> next_commit() const;
  void commit();
  bool run_next(Instant until);

  core::Settings settings_;
  std::mt19937_64 entropy_;
  Instant now_{1000h};
  proto::UnixTime wall_at_zero_ = epoch - 1000h;
  std::optional<Instant> wake_;
  std::multimap<Instant, std::function<void()>> outcomes_;  // of the store and the workers
  Instant store_free_at_;
  std::map<ClientId, Line> lines_;
  Disk* disk_ = nullptr;  // the store's
  std::unique_ptr<records::Store> store_;
  std::optional<store::Batcher> batcher_;
  store::ReadQueue reads_;
  int reads_running_ = 0;
  std::unique_ptr<core::Core> core_;
};

}  // namespace tilerace::harness

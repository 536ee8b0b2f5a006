#include "server/app/serve/serve.hpp"

#include <algorithm>
#include <csignal>

#include <spdlog/spdlog.h>

#include "server/app/commands/admin.hpp"
#include "server/app/config/addresses.hpp"
#include "server/app/serve/damage_check.hpp"
#include "server/app/serve/load_watch.hpp"
#include "server/app/serve/metrics.hpp"
#include "server/app/serve/start_log.hpp"
#include "server/app/serve/ticker.hpp"
#include "server/app/serve/watchdog.hpp"
#include "server/app/serve/worker_pool.hpp"
#include "server/app/system/data_folder.hpp"
#include "server/app/system/entropy.hpp"
#include "server/app/system/failure.hpp"
#include "server/app/webhooks/webhooks.hpp"
#include "server/cluster/nats_bus.hpp"
#include "server/cluster/node.hpp"
#include "server/core/core.hpp"
#include "server/net/network.hpp"
#include "server/ssh/supervisor.hpp"
#include "server/store/postgres/postgres.hpp"
#include "server/store/read_pool.hpp"
#include "server/store/sql/unusable.hpp"
#include "server/store/sqlite/sqlite.hpp"
#include "server/store/store_thread.hpp"

namespace tilerace::app {
namespace {

// A stop takes under 5 s, whatever the disk does.
constexpr Millis max_store_drain{3500};
constexpr Millis max_stop{4750};

constexpr std::chrono::seconds rejoin_interval{2};

// An entry that takes longer than this to store breaks the promise that a crash loses under a
// second.
constexpr Millis max_journal_lag{500};

// Each holds 19 MiB while it hashes a password.
constexpr unsigned max_workers = 4;

std::unique_ptr<net::Network> open_network(net::Settings settings, const DataFolder& folder) {
  settings.admin_socket = folder.path() / admin_socket_name;
  if (settings.ssh_port && !std::filesystem::exists(ssh::front_program())) {
    throw Failure{fmt::format("--ssh-port needs {}, which is missing: run scripts/build",
                              ssh::front_program().string())};
  }
  auto network = net::Network::open(std::move(settings));
  if (!network) throw Failure{network.error()};
  return *std::move(network);
}

class Server {
 public:
  Server(const Config& config, Watchdog& watchdog);

  // True if it ended because it is a node that has been evicted from its cluster.
  bool run();
  net::BoundPorts ports() const { return network_->ports(); }

 private:
  void start_alone();
  void start_as_node();
  void load_keys(records::Store& database);
  void start_storage(std::unique_ptr<records::Store> database);
  void start_core(core::Recovered recovered);
  std::optional<proto::SshAccess> ssh_access() const;
  void start_damage_check();
  void note_fault(const std::string& fault);
  void note_lag(core::Duration lag);
  core::Duration journal_lag() const;
  std::optional<std::string> why_not_ready() const;
  void set_store_failure(const std::optional<std::string>& failure);
  void administer(std::string line, std::function<void(std::string)> answer);
  void reload();
  void stop();
  void wind_down();
  void finish_storing(std::chrono::steady_clock::time_point deadline);
  void leave_cluster(const std::string& why);
  Snapshot snapshot() const;

  const Config& config_;
  Watchdog& watchdog_;
  SystemEntropy entropy_;
  Metrics metrics_;
  DataFolder folder_{config_.data};
  std::unique_ptr<net::Network> network_ = open_network(config_.net, folder_);
  Webhooks webhooks_{config_.webhooks, config_.net.site.title};
  // The core is made last, but must outlive the threads that run its jobs.
  std::optional<core::Core> core_;
  WorkerPool::Post post_ = [this](std::function<void()> task) { network_->post(std::move(task)); };
  WorkerPool workers_{std::clamp(std::thread::hardware_concurrency(), 1U, max_workers), post_};
  WorkerPool review_worker_{1, post_, WorkerPool::lowest_priority};
  std::shared_ptr<store::Damage> damage_ = std::make_shared<store::Damage>(folder_.database());
  std::optional<store::StoreThread> storage_;
  // These two close before the writer, which can then fold SQLite's log into its file.
  std::optional<store::ReadPool> readers_;
  std::jthread damage_check_;
  std::optional<cluster::Node> node_;
  std::jthread node_ticker_;
  std::optional<ssh::HostKey> host_key_;
  proto::ReplaySigner replay_signer_{Seed{}};
  std::optional<ssh::Supervisor> ssh_;

  LoadWatch load_watch_;
  core::Load load_ = core::Load::light;
  std::optional<std::string> store_failure_;
  std::uint64_t store_faults_ = 0;
  bool stopping_ = false;
  bool evicted_ = false;
  std::size_t unstored_jobs_ = 0;
};

Server::Server(const Config& config, Watchdog& watchdog) : config_(config), watchdog_(watchdog) {
  try {
    config_.nats.url.empty() ? start_alone() : start_as_node();
  } catch (const Failure&) {
    throw;
  } catch (const store::Unusable&) {
    throw;
  } catch (const records::StoreFailure& failure) {
    if (damage_->found()) throw Failure{damage_->describe()};
    throw Failure{fmt::format(
        "cannot use the database: {}; {}", failure.what(),
        config_.database ? "mend that, and start again" : "free some space, or mend the disk")};
  } catch (const std::runtime_error& error) {
    throw Failure{
        fmt::format("cannot start from the database, which was left as it is: {}; restore a backup",
                    error.what())};
  }
  network_->on_signal(SIGTERM, [this] { stop(); });
  network_->on_signal(SIGINT, [this] { stop(); });
  network_->on_signal(SIGHUP, [this] { reload(); });
}

void Server::start_alone() {
  auto database = config_.database ? store::open_postgres(*config_.database, log_migration)
                                   : store::open_sqlite(folder_.database(), damage_, log_migration);
  core::Recovered recovered = core::recover(*database, network_->clock().wall());
  start_storage(std::move(database));
  start_core(std::move(recovered));
}

// NATS comes first, so that the node can hear its peers by the time that they know of it.
void Server::start_as_node() {
  const cluster::NodeId self = cluster::random_node_id(entropy_);
  auto bus = cluster::NatsBus::connect(config_.nats, self);
  if (!bus) throw Failure{bus.error()};
  auto database = std::make_unique<cluster::NodeStore>(
      store::connect_postgres(config_.database.value(), store::Tenancy::cluster, log_migration),
      self);
  cluster::NodeStore& shared = *database;
  auto joined = shared.join(network_->clock().wall());
  spdlog::info("joined the cluster as node {}", static_cast<std::int64_t>(self));

  start_storage(std::move(database));
  node_.emplace(
      cluster::Node::Dependencies{self, std::move(*bus), shared, *storage_, network_->output(),
                                  network_->clock(), entropy_},
      joined,
      cluster::Node::Hooks{.post = post_,
                           .report = [](const std::string& news) { spdlog::info("{}", news); },
                           .on_evicted = std::bind_front(&Server::leave_cluster, this)});
  start_core(std::move(joined.recovered));
  node_->start(*core_);
  node_ticker_ =
      start_ticker(cluster::Node::tick_interval, [this] { post_([this] { node_->tick(); }); });
}

void Server::note_fault(const std::string& fault) {
  ++store_faults_;
  spdlog::error("a job for the store failed for good: {}", fault);
}

void Server::start_damage_check() {
  // A write that changes nothing is refused like any other, and so makes the store count as
  // failing.
  const auto try_to_write = [this] {
    storage_->submit({.kind = records::Job::Kind::attempt,
                      .work = [](records::Store& store) { store.drop_journal_before(0); }});
  };
  damage_check_ = check_in_background(folder_.database(), damage_,
                                      [this, try_to_write] { post_(try_to_write); });
}

// Each is made at its first use and kept in the database, so that every node and every restored
// backup has the same.
void Server::load_keys(records::Store& database) {
  const auto secret_of = [&](std::string_view name) {
    Seed fresh;
    entropy_.fill(fresh.bytes);
    return database.server_key(name, fresh);
  };
  database.begin();
  replay_signer_ = proto::ReplaySigner{secret_of("replays")};
  if (config_.net.ssh_port) host_key_.emplace(secret_of("ssh_host"));
  database.commit();
}

void Server::start_storage(std::unique_ptr<records::Store> database) {
  load_keys(*database);
  readers_.emplace(store::ReadPool::Hooks{
      .connect =
          [this] {
            return config_.database ? store::open_postgres_reader(*config_.database)
                                    : store::open_sqlite_reader(folder_.database(), damage_);
          },
      .post = post_,
      .on_fault = std::bind_front(&Server::note_fault, this)});
  storage_.emplace(std::move(database),
                   store::StoreThread::Hooks{
                       .post = post_,
                       .on_health = [this](const auto& failure) { set_store_failure(failure); },
                       .on_fault = std::bind_front(&Server::note_fault, this),
                       .on_commit =
                           [this](auto time) {
                             metrics_.observe_commit(time);
                             if (node_) node_->on_commit();
                           }});
}

void Server::start_core(core::Recovered recovered) {
  if (const auto& races = recovered.interrupted.races; !races.empty()) {
    spdlog::info("races to resume: {}", races.size());
  }
  core::Settings settings = with_addresses(config_, network_->ports().http);
  settings.ssh = ssh_access();
  settings.replay_signer = replay_signer_;
  core_.emplace(std::move(settings),
                core::Ports{network_->clock(), node_ ? node_->output() : network_->output(),
                            *storage_, *readers_, workers_, entropy_, node_ ? &*node_ : nullptr,
                            config_.webhooks.empty() ? nullptr : &webhooks_},
                std::move(recovered));
}

std::optional<proto::SshAccess> Server::ssh_access() const {
  if (!host_key_) return std::nullopt;
  return ssh::describe_access(config_.ssh, config_.net, ports().ssh.value(), *host_key_);
}

bool Server::run() {
  log_start(config_, folder_, network_->ports(), host_key_);
  if (host_key_) {
    ssh_.emplace(ssh::Supervisor::Dependencies{config_.ssh, config_.net, *network_, *storage_},
                 *host_key_);
  }

  if (!config_.database) start_damage_check();
  network_->run({.input = node_ ? node_->input() : *core_,
                 .workers = workers_,
                 .review_worker = review_worker_,
                 .wake = [this] { core_->wake(); },
                 .why_not_ready = [this] { return why_not_ready(); },
                 .metrics = [this] { return metrics_.render(snapshot()); },
                 .admin = std::bind_front(&Server::administer, this),
                 .loop_lag = std::bind_front(&Server::note_lag, this),
                 .ssh = ssh_access(),
                 .replay_key = replay_signer_.public_key()});
  if (evicted_ && !stopping_) return true;
  if (unstored_jobs_ > 0) {
    throw Failure{
        fmt::format("stopped with {} jobs unstored, none of which was announced: {}; mend that, "
                    "and start again",
                    unstored_jobs_, store_failure_.value_or("the store was too slow"))};
  }
  spdlog::info("stopped");
  return false;
}

// The cause of a failure is for the host's log, and not for whoever asks.
std::optional<std::string> Server::why_not_ready() const {
  if (store_failure_) return "the store is failing";
  if (journal_lag() > max_journal_lag) return "the store has fallen behind with the latest moves";
  return std::nullopt;
}

core::Duration Server::journal_lag() const {
  const auto since = core_->stats().journal_waiting_since;
  return since ? std::chrono::steady_clock::now() - *since : core::Duration{};
}

void Server::note_lag(core::Duration lag) {
  metrics_.observe_loop_lag(lag);
  const core::Load before = std::exchange(load_, load_watch_.sample(lag));
  if (load_ == before) return;
  core_->set_load(load_);
  if (load_ == core::Load::overloaded)
    spdlog::warn("the game thread is overloaded, so new games are refused");
  if (before == core::Load::overloaded)
    spdlog::info("the game thread has room for new games again");
}

void Server::set_store_failure(const std::optional<std::string>& failure) {
  if (failure) {
    spdlog::error("the store is failing, and results wait until it works again: {}", *failure);
  } else {
    spdlog::info("the store works again");
  }
  store_failure_ = failure;
  core_->set_store_failing(failure.has_value());
}

// The answer stays out of the log, since it may hold a password.
void Server::administer(std::string line, std::function<void(std::string)> answer) {
  auto command = decode_admin_request(line);
  std::ranges::replace(line, '\t', ' ');
  auto finish = [line, answer = std::move(answer)](const core::admin::Answer& outcome) {
    spdlog::info("admin {}: {}", line, outcome ? "done" : "refused: " + outcome.error().message);
    answer(encode_admin_answer(outcome));
  };
  if (!command) {
    finish(tl::unexpected(command.error()));
  } else if (stopping_) {
    finish(proto::refuse(proto::ErrorCode::unavailable, "the server is stopping"));
  } else {
    core_->administer(*std::move(command), std::move(finish));
  }
}

void Server::reload() {
  if (!config_.net.tls) {
    spdlog::info("SIGHUP reloads the TLS certificate, and there is none");
  } else if (const auto reloaded = network_->reload_tls()) {
    spdlog::info("reloaded the TLS certificate");
  } else {
    spdlog::error("kept the old TLS certificate: {}", reloaded.error());
  }
}

void Server::stop() {
  if (std::exchange(stopping_, true)) return;
  spdlog::info("stopping");
  watchdog_.arm(max_stop);
  if (!evicted_) wind_down();
}

void Server::wind_down() {
  core_->stop();
  if (ssh_) ssh_->stop();
  if (node_) node_->stop();
  const auto deadline = std::chrono::steady_clock::now() + max_store_drain;
  // The store works on while the sockets drain, and a node hands over as soon as it has stored all,
  // since a client that is slow to close must not hold its races up.
  const auto one_done = [this, deadline, left = std::make_shared<int>(node_ ? 2 : 1)] {
    if (--*left == 0) finish_storing(deadline);
  };
  network_->drain(one_done);
  if (!node_) return;
  storage_->drain(deadline, [this, one_done](bool /*drained*/) {
    node_->resign();
    one_done();
  });
}

void Server::finish_storing(std::chrono::steady_clock::time_point deadline) {
  storage_->drain(deadline, [this](bool drained) {
    if (drained && stopping_) watchdog_.set_exit_status(EXIT_SUCCESS);
    unstored_jobs_ = storage_->backlog();
    network_->stop();
  });
}

void Server::leave_cluster(const std::string& why) {
  if (stopping_ || std::exchange(evicted_, true)) return;
  spdlog::error("this node is out of the cluster, and is joining again: {}", why);
  wind_down();
}

Snapshot Server::snapshot() const {
  return {.core = core_->stats(),
          .net = network_->counters(),
          .store_backlog = storage_->backlog(),
          .worker_backlog = workers_.waiting(),
          .read_backlog = readers_->waiting(),
          .journal_lag = journal_lag(),
          .load = load_,
          .store_failing = store_failure_.has_value(),
          .store_faults_total = store_faults_,
          .cluster = node_ ? std::optional{node_->stats()} : std::nullopt};
}

// A server that has run once is known to be set up rightly, so it waits for what is missing.
void start_again(std::optional<Server>& server, const Config& config, Watchdog& watchdog) {
  for (server.reset(); !server;) {
    try {
      server.emplace(config, watchdog);
    } catch (const std::runtime_error& failure) {
      spdlog::error("cannot join yet: {}", failure.what());
      std::this_thread::sleep_for(rejoin_interval);
    }
  }
}

}  // namespace

void serve(Config config) {
  // Until the server listens for it, a reload must not end a start or a rejoin that is under way.
  std::signal(SIGHUP, SIG_IGN);
  Watchdog watchdog;
  const Log log{config.log_level, config.log_format};
  std::optional<Server> server{std::in_place, config, watchdog};
  // Ports that were picked as free ones stay the same if it has to start again.
  const net::BoundPorts ports = server->ports();
  config.net.port = ports.game;
  config.net.http_port = ports.http;
  config.net.metrics_port = ports.metrics;
  config.net.ssh_port = ports.ssh;
  while (server->run()) start_again(server, config, watchdog);
}

}  // namespace tilerace::app

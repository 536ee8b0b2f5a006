#include "server/net/network.hpp"

#include <algorithm>
#include <map>

#include <boost/asio/basic_signal_set.hpp>
#include <boost/asio/post.hpp>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "server/net/alarm_clock.hpp"
#include "server/net/desk.hpp"
#include "server/net/lanes.hpp"
#include "server/net/listener.hpp"
#include "server/net/site.hpp"
#include "server/net/tls.hpp"

namespace tilerace::net {
namespace {

constexpr std::chrono::milliseconds lag_interval{250};
constexpr std::chrono::seconds forget_interval{5};
constexpr Limits metrics_limits{.connections = 16};

// Raises the limit on descriptors, and keeps some back so that the store can always open a file.
Settings within_descriptor_limit(Settings settings) {
  constexpr rlim_t kept_back = 256;
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return settings;
  const rlimit raised{.rlim_cur = limit.rlim_max, .rlim_max = limit.rlim_max};
  if (::setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;

  const std::size_t room = limit.rlim_cur - std::min(kept_back, limit.rlim_cur / 2);
  settings.limits.connections = std::min(settings.limits.connections, room);
  return settings;
}

}  // namespace

class Network::Parts {
 public:
  explicit Parts(Settings settings) : settings_(within_descriptor_limit(std::move(settings))) {}

  tl::expected<void, std::string> load_tls() {
    if (!settings_.tls) return {};
    return tls_.load(*settings_.tls);
  }

  tl::expected<void, std::string> listen() {
    const auto game = game_.listen({settings_.bind, settings_.port, "--bind", "--port"});
    if (!game) return tl::unexpected(game.error());
    const auto http = web_.listen({settings_.bind, settings_.http_port, "--bind", "--http-port"});
    if (!http) return tl::unexpected(http.error());
    ports_ = {.game = *game, .http = *http};

    if (settings_.metrics_port) {
      const auto metrics = metrics_.listen(
          {settings_.metrics_bind, *settings_.metrics_port, "--metrics-bind", "--metrics-port"});
      if (!metrics) return tl::unexpected(metrics.error());
      ports_.metrics = *metrics;
    }
    if (!settings_.admin_socket) return {};
    return admin_.listen(*settings_.admin_socket);
  }

  void run(const Hooks& hooks) {
    // Said only now, so that a start that fails prints nothing but its reason.
    spdlog::info("up to {} connections can be open at once", settings_.limits.connections);
    wake_ = hooks.wake;
    site_ = std::make_unique<Site>(web::files(), settings_, ports_.game);
    desk_ = std::make_unique<Desk>(hooks, settings_.limits,
                                   [this](std::function<void()> task) { post(std::move(task)); });
    lanes_.start(hooks.inlet, [this](Roster& roster, Inlet& inlet, asio::execution_context& loop) {
      return Services{.settings = settings_,
                      .gate = gate_,
                      .metrics_gate = metrics_gate_,
                      .tls = tls_,
                      .site = *site_,
                      .desk = *desk_,
                      .tally = tally_,
                      .roster = roster,
                      .inlet = inlet,
                      .context = loop};
    });
    for (Listener* const listener : listeners()) listener->start();
    if (hooks.loop_lag) watch_lag(hooks.loop_lag);
    forget_idle_addresses();

    loop_.run();
    lanes_.stop();
  }

  void post(std::function<void()> task) { asio::post(loop_, std::move(task)); }
  void stop() { loop_.stop(); }

  void on_signal(int signal, std::function<void()> handler) {
    if (signal_handlers_.empty()) await_signal();
    signal_handlers_[signal] = std::move(handler);
    signals_.add(signal);
  }

  void drain(std::function<void()> done) {
    for (Listener* const listener : listeners()) listener->close();
    desk_->start_draining();
    const auto once = [waiting = std::make_shared<std::function<void()>>(std::move(done))] {
      if (*waiting) std::exchange(*waiting, nullptr)();
    };
    set_timer(drain_timer_, settings_.limits.drain, once);
    lanes_.drain(once);
  }

  arena::Clock& clock() { return clock_; }
  arena::Outlet& outlet() { return lanes_.outlet(); }
  BoundPorts ports() const { return ports_; }
  Counters counters() const { return tally_.read(); }

 private:
  std::array<Listener*, 4> listeners() { return {&game_, &web_, &metrics_, &admin_}; }

  void await_signal() {
    signals_.async_wait([this](SystemError cancelled, int signal) {
      if (cancelled) return;
      await_signal();
      signal_handlers_.at(signal)();
    });
  }

  void watch_lag(const std::function<void(arena::Duration)>& report) {
    set_timer(lag_timer_, lag_interval, [this, report] {
      report(clock_.now() - lag_timer_.expiry());
      watch_lag(report);
    });
  }

  void forget_idle_addresses() {
    gate_.forget_idle(clock_.now());
    set_timer(forget_timer_, forget_interval, [this] { forget_idle_addresses(); });
  }

  // Connections refer to all that comes before the lanes.
  const Settings settings_;
  Tally tally_;
  Gate gate_{settings_.limits};
  Gate metrics_gate_{metrics_limits};
  TlsIdentity tls_;
  std::unique_ptr<Site> site_;
  std::unique_ptr<Desk> desk_;
  asio::io_context loop_{/*concurrency_hint=*/1};
  Lanes lanes_{loop_, settings_.io_threads, tally_};

  Listener game_{loop_.get_executor(), Door::game, lanes_};
  Listener web_{loop_.get_executor(), Door::web, lanes_};
  Listener metrics_{loop_.get_executor(), Door::metrics, lanes_};
  Listener admin_{loop_.get_executor(), Door::admin, lanes_};
  BoundPorts ports_;

  std::function<void()> wake_;
  AlarmClock clock_{loop_.get_executor(), [this] { wake_(); }};
  asio::basic_signal_set<Executor> signals_{loop_.get_executor()};
  std::map<int, std::function<void()>> signal_handlers_;
  Timer lag_timer_{loop_.get_executor()};
  Timer forget_timer_{loop_.get_executor()};
  Timer drain_timer_{loop_.get_executor()};
};

tl::expected<std::unique_ptr<Network>, std::string> Network::open(Settings settings) {
  auto parts = std::make_unique<Parts>(std::move(settings));
  const auto opened = parts->load_tls().and_then([&] { return parts->listen(); });
  if (!opened) return tl::unexpected(opened.error());
  return std::unique_ptr<Network>{new Network{std::move(parts)}};
}

Network::Network(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Network::~Network() = default;

arena::Clock& Network::clock() {
  return parts_->clock();
}

arena::Outlet& Network::outlet() {
  return parts_->outlet();
}

BoundPorts Network::ports() const {
  return parts_->ports();
}

Counters Network::counters() const {
  return parts_->counters();
}

void Network::run(const Hooks& hooks) {
  parts_->run(hooks);
}

void Network::post(std::function<void()> task) {
  parts_->post(std::move(task));
}

void Network::on_signal(int signal, std::function<void()> handler) {
  parts_->on_signal(signal, std::move(handler));
}

tl::expected<void, std::string> Network::reload_tls() {
  return parts_->load_tls();
}

void Network::drain(std::function<void()> done) {
  parts_->drain(std::move(done));
}

void Network::stop() {
  parts_->stop();
}

}  // namespace tilerace::net

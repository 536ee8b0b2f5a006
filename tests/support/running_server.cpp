#include "tests/support/running_server.hpp"

#include <csignal>

namespace tilerace::test {

std::string built_program(std::string_view name) {
  return std::filesystem::path{TILERACE_BIN_DIR} / name;
}

RunningServer::RunningServer(std::vector<std::string> flags) : flags_(std::move(flags)) {
  start();
}

void RunningServer::start() {
  port_ = http_port_ = metrics_port_ = 0;
  start_on_same_ports();
}

void RunningServer::start_on_same_ports() {
  process_ = std::make_unique<ChildProcess>(launch({}));
  const auto logged_port = [this](std::string_view words) {
    const std::string line = await_log(words);
    return static_cast<std::uint16_t>(std::stoi(line.substr(line.rfind(':') + 1)));
  };
  port_ = logged_port("listening for games on ");
  http_port_ = logged_port("listening for the web on ");
  metrics_port_ = logged_port("listening for metrics on ");
  await_log("ready");
}

Finished RunningServer::stop() {
  process_->signal(SIGTERM);
  return process_->wait();
}

Finished RunningServer::kill() {
  process_->signal(SIGKILL);
  return process_->wait();
}

Finished RunningServer::command(const std::vector<std::string>& words,
                                std::string_view input) const {
  return run(launch(words), input);
}

std::string RunningServer::await_log(std::string_view words) {
  return process_->await_line(ChildProcess::Stream::err, words);
}

// The defaults go in the environment, where a test's own flags beat them.
Launch RunningServer::launch(const std::vector<std::string>& words) const {
  Launch launch{
      .arguments = {built_program("tilerace-server")},
      .environment = {"TILERACE_DATA=" + data().string(), "TILERACE_PORT=" + std::to_string(port_),
                      "TILERACE_HTTP_PORT=" + std::to_string(http_port_),
                      "TILERACE_METRICS_PORT=" + std::to_string(metrics_port_),
                      "TILERACE_COUNTDOWN=0", "TILERACE_NO_RATE_LIMITS=true"}};
  launch.arguments.insert(launch.arguments.end(), flags_.begin(), flags_.end());
  launch.arguments.insert(launch.arguments.end(), words.begin(), words.end());
  return launch;
}

}  // namespace tilerace::test

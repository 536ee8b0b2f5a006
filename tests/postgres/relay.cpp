#include "tests/postgres/relay.hpp"

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace tilerace::test {
namespace {

sockaddr_in loopback_port(std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

std::string bytes_from(int socket) {
  std::array<char, 16384> buffer{};
  const ssize_t count = ::read(socket, buffer.data(), buffer.size());
  return count > 0 ? std::string(buffer.data(), count) : std::string{};
}

bool pass_on(int socket, std::string_view bytes) {
  return !bytes.empty() &&
         ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

}  // namespace

Relay::Relay(std::uint16_t server_port)
    : server_port_(server_port), listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address = loopback_port(0);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (::bind(listener_, generic, size) != 0 || ::listen(listener_, SOMAXCONN) != 0 ||
      ::getsockname(listener_, generic, &size) != 0) {
    throw std::system_error(errno, std::generic_category(), "the relay's port");
  }
  port_ = ntohs(address.sin_port);
  thread_ = std::thread{[this] { serve(); }};
}

// Its client must have gone already.
Relay::~Relay() {
  ::shutdown(listener_, SHUT_RDWR);
  thread_.join();
  ::close(listener_);
  for (const int server : server_sides_) ::close(server);
}

void Relay::plan(Cut cut) {
  const std::scoped_lock lock{mutex_};
  plan_ = std::move(cut);
}

void Relay::mend() {
  const std::scoped_lock lock{mutex_};
  down_ = false;
}

int Relay::cuts() {
  const std::scoped_lock lock{mutex_};
  return cuts_;
}

void Relay::serve() {
  const sockaddr_in address = loopback_port(server_port_);
  for (int client = 0; (client = ::accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
    if (!is_down()) {
      const int server =
          server_sides_.emplace_back(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
      if (::connect(server, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
        carry(client, server);
      }
    }
    ::close(client);
  }
}

void Relay::carry(int client, int server) {
  std::array ends{pollfd{client, POLLIN, 0}, pollfd{server, POLLIN, 0}};
  for (bool doomed = false; ::poll(ends.data(), ends.size(), -1) > 0;) {
    if (ends[0].revents != 0 && (doomed || !pass_on(server, bytes_from(client)))) return;
    if (ends[1].revents == 0) continue;
    const std::string answer = bytes_from(server);
    if (const auto cut = take_cut_for(answer)) {
      if (!cut->delivered) return;
      doomed = true;
    }
    if (!pass_on(client, answer)) return;
  }
}

bool Relay::is_down() {
  const std::scoped_lock lock{mutex_};
  return down_;
}

std::optional<Relay::Cut> Relay::take_cut_for(std::string_view answer) {
  const std::scoped_lock lock{mutex_};
  if (!plan_ || answer.find(plan_->answer) == std::string_view::npos) return std::nullopt;
  ++cuts_;
  down_ = plan_->stays_down;
  return std::exchange(plan_, {});
}

}  // namespace tilerace::test

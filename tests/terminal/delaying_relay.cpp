#include "delaying_relay.hpp"

#include <array>
#include <deque>
#include <string>
#include <system_error>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace tilerace::test {
namespace {

using RelayClock = std::chrono::steady_clock;

struct Parcel {
  RelayClock::time_point due;
  int to;
  std::string bytes;
};

sockaddr_in loopback_at(std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

void carry(const std::stop_token& stop, int near, int far, std::chrono::milliseconds delay) {
  constexpr int tick_ms = 2;
  std::deque<Parcel> parcels;
  std::array ends{pollfd{near, POLLIN}, pollfd{far, POLLIN}};
  const int on = 1;
  for (const pollfd end : ends) ::setsockopt(end.fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  while (!stop.stop_requested() && ::poll(ends.data(), ends.size(), tick_ms) >= 0) {
    for (const pollfd end : ends) {
      if (end.revents == 0) continue;
      std::array<char, 4096> block{};
      const ssize_t size = ::read(end.fd, block.data(), block.size());
      if (size <= 0) return;
      parcels.push_back({RelayClock::now() + delay, end.fd == near ? far : near,
                         std::string(block.data(), size)});
    }
    for (; !parcels.empty() && parcels.front().due <= RelayClock::now(); parcels.pop_front()) {
      const Parcel& parcel = parcels.front();
      ::send(parcel.to, parcel.bytes.data(), parcel.bytes.size(), MSG_NOSIGNAL);
    }
  }
}

}  // namespace

DelayingRelay::DelayingRelay(std::uint16_t server_port, std::chrono::milliseconds round_trip)
    : listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in own = loopback_at(0);
  socklen_t size = sizeof own;
  auto* const address = reinterpret_cast<sockaddr*>(&own);
  if (::bind(listener_, address, size) != 0 || ::listen(listener_, 1) != 0 ||
      ::getsockname(listener_, address, &size) != 0) {
    throw std::system_error{errno, std::generic_category(), "the relay cannot listen"};
  }
  port_ = ntohs(own.sin_port);
  thread_ = std::jthread{[this, server_port, round_trip](const std::stop_token& stop) {
    const int near = ::accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
    if (near < 0) return;
    const int far = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const sockaddr_in server = loopback_at(server_port);
    if (::connect(far, reinterpret_cast<const sockaddr*>(&server), sizeof server) == 0) {
      carry(stop, near, far, round_trip / 2);
    }
    ::close(near);
    ::close(far);
  }};
}

DelayingRelay::~DelayingRelay() {
  ::shutdown(listener_, SHUT_RDWR);  // ends a wait in accept
  thread_ = {};
  ::close(listener_);
}

}  // namespace tilerace::test

#include "server/app/exchange.hpp"

#include <array>
#include <chrono>
#include <memory>

#include <fcntl.h>
#include <fmt/core.h>
#include <netdb.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "server/app/descriptor.hpp"
#include "server/app/failure.hpp"

namespace tilerace::app {
namespace {

constexpr std::chrono::seconds max_silence{20};
constexpr std::size_t max_reply_bytes = std::size_t{64} << 20;

tl::unexpected<std::string> socket_error() {
  if (errno == EAGAIN || errno == EINPROGRESS) errno = ETIMEDOUT;
  return tl::unexpected(last_error());
}

Exchanged exchange_with(const sockaddr* address, socklen_t length, std::string_view request) {
  const Descriptor socket{::socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  const timeval timeout{.tv_sec = max_silence.count()};
  if (!socket ||
      ::setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) < 0 ||
      ::setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout) < 0 ||
      ::connect(socket.get(), address, length) < 0 ||
      ::send(socket.get(), request.data(), request.size(), MSG_NOSIGNAL) < 0) {
    return socket_error();
  }
  std::string reply;
  while (reply.size() < max_reply_bytes) {
    std::array<char, 4096> buffer{};
    const ssize_t count = ::recv(socket.get(), buffer.data(), buffer.size(), 0);
    if (count < 0) return socket_error();
    if (count == 0) return reply;
    reply.append(buffer.data(), count);
  }
  return tl::unexpected<std::string>("the reply is too long");
}

}  // namespace

Exchanged exchange_tcp(const std::string& host, std::uint16_t port, std::string_view request) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = ::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found)) {
    return tl::unexpected(::gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> owned{found, ::freeaddrinfo};
  Exchanged reply;
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    reply = exchange_with(each->ai_addr, each->ai_addrlen, request);
    if (reply) break;
  }
  return reply;
}

Exchanged exchange_local(const std::filesystem::path& socket, std::string_view request) {
  const Descriptor folder{::open(socket.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)};
  if (!folder) return socket_error();
  sockaddr_un address{.sun_family = AF_UNIX};
  // A socket's path may have only 107 bytes, so a longer one goes by way of the open folder.
  std::string path = socket;
  if (path.size() >= sizeof address.sun_path) {
    path = fmt::format("/proc/self/fd/{}/{}", folder.get(), socket.filename().string());
  }
  path.copy(static_cast<char*>(address.sun_path), sizeof address.sun_path - 1);
  return exchange_with(reinterpret_cast<const sockaddr*>(&address), sizeof address, request);
}

}  // namespace tilerace::app

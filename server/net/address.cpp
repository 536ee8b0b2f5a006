#include "server/net/address.hpp"

#include <algorithm>

#include <arpa/inet.h>

#include "engine/text.hpp"

namespace tilerace::net {
namespace {

constexpr int address_bits = 128;
constexpr int v4_mapping_bits = 96;
constexpr int customer_bits = 64;
constexpr std::string_view customer_suffix = "/64";
constexpr Address v4_mapping{.bytes = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF}};

Address first_bits(Address address, int bits) {
  for (std::uint8_t& byte : address.bytes) {
    byte &= static_cast<std::uint8_t>(0xFF00 >> std::clamp(bits, 0, 8));
    bits -= 8;
  }
  return address;
}

}  // namespace

Address Address::from_v4(std::span<const std::uint8_t, 4> v4) {
  Address address = v4_mapping;
  std::ranges::copy(v4, address.bytes.begin() + v4_mapping_bits / 8);
  return address;
}

std::optional<Address> Address::parse(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  const std::string terminated{text};

  std::array<std::uint8_t, 4> v4{};
  if (::inet_pton(AF_INET, terminated.c_str(), v4.data()) == 1) return from_v4(v4);
  Address v6;
  if (::inet_pton(AF_INET6, terminated.c_str(), v6.bytes.data()) == 1) return v6;
  return std::nullopt;
}

bool Address::is_v4() const {
  return first_bits(*this, v4_mapping_bits) == v4_mapping;
}

Address Address::customer() const {
  return is_v4() ? *this : first_bits(*this, customer_bits);
}

std::string customer_name(const Address& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (address.is_v4()) {
    return ::inet_ntop(AF_INET, &address.bytes[v4_mapping_bits / 8], text.data(), text.size());
  }
  const Address network = address.customer();
  std::string name = ::inet_ntop(AF_INET6, network.bytes.data(), text.data(), text.size());
  name += customer_suffix;
  return name;
}

std::optional<std::string> customer_name(std::string_view typed) {
  const bool is_network = typed.ends_with(customer_suffix);
  if (is_network) typed.remove_suffix(customer_suffix.size());
  const std::optional<Address> address = Address::parse(typed);
  if (!address || (is_network && address->is_v4())) return std::nullopt;
  return customer_name(*address);
}

std::optional<Subnet> Subnet::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::optional<Address> address = Address::parse(text.substr(0, slash));
  if (!address) return std::nullopt;
  if (slash == std::string_view::npos) return Subnet{.first = *address};

  const auto written_bits = parse_number<std::uint8_t>(text.substr(slash + 1));
  if (!written_bits) return std::nullopt;
  const bool written_as_v4 = text.find(':') == std::string_view::npos;
  const int bits = *written_bits + (written_as_v4 ? v4_mapping_bits : 0);
  if (bits > address_bits) return std::nullopt;
  return Subnet{.first = first_bits(*address, bits), .prefix_bits = bits};
}

bool Subnet::contains(const Address& address) const {
  return first_bits(address, prefix_bits) == first;
}

bool any_contains(std::span<const Subnet> subnets, const Address& address) {
  return std::ranges::any_of(subnets,
                             [&](const Subnet& subnet) { return subnet.contains(address); });
}

}  // namespace tilerace::net

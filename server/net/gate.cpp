#include "server/net/gate.hpp"

namespace tilerace::net {
namespace {

proto::Error server_is_full() {
  return {.code = proto::ErrorCode::unavailable,
          .message = "The server is full. Try again in a minute."};
}

}  // namespace

std::optional<proto::Error> Gate::Pass::refusal() const {
  const Verdict verdict = gate_.get_deleter().verdict;
  if (verdict == Verdict::admitted) return std::nullopt;
  if (verdict == Verdict::server_full) return server_is_full();
  return proto::Error{
      .code = proto::ErrorCode::rate_limited,
      .message = verdict == Verdict::address_full
                     ? "Your address has too many connections open. Close some and try again."
                     : "Your address connects too often. Wait a moment and try again."};
}

Gate::Pass Gate::enter(std::optional<Address> address) {
  const std::scoped_lock lock{mutex_};
  const auto refuse = [&](Verdict verdict) {
    if (refusing_ == max_refusals_under_way) return Pass{nullptr, {.verdict = verdict}};
    ++refusing_;
    return Pass{this, {.verdict = verdict}};
  };

  Pass::Leave place{.verdict = Verdict::admitted};
  Customer* customer = nullptr;
  if (address && limits_.rate_limits) {
    place.customer = address->customer();
    customer = remember(*place.customer);
    if (customer == nullptr) return refuse(Verdict::server_full);

    // It may not stay, since the handshakes that explaining takes are the very cost to avoid.
    const arena::Instant now = std::chrono::steady_clock::now();
    if (!customer->new_connections.allows(limits_.new_connections, now)) {
      return Pass{nullptr, {.verdict = Verdict::address_hasty}};
    }
    customer->new_connections.spend(limits_.new_connections, now);
    if (customer->connections >= limits_.connections_per_address) {
      return refuse(Verdict::address_full);
    }
  }
  if (admitted_ >= limits_.connections) return refuse(Verdict::server_full);

  ++admitted_;
  if (customer != nullptr) ++customer->connections;
  return Pass{this, place};
}

void Gate::leave(Verdict verdict, std::optional<Address> customer) {
  const std::scoped_lock lock{mutex_};
  --(verdict == Verdict::admitted ? admitted_ : refusing_);
  if (customer) --customers_.at(*customer).connections;
}

proto::Result<void> Gate::charge_http(const Address& address, int requests, arena::Instant now) {
  if (!limits_.rate_limits) return {};
  const std::scoped_lock lock{mutex_};
  Customer* const customer = remember(address.customer());
  if (customer == nullptr) return tl::unexpected(server_is_full());

  TokenBucket& bucket = customer->http_requests;
  if (!bucket.allows(limits_.http_requests, now)) {
    return tl::unexpected(proto::Error{
        .code = proto::ErrorCode::rate_limited,
        .message = "Your address has made too many requests. Wait a moment and try again.",
        .retry_in = std::chrono::ceil<Millis>(bucket.wait(limits_.http_requests, now))});
  }
  bucket.spend(limits_.http_requests, now, requests);
  return {};
}

void Gate::forget_idle(arena::Instant now) {
  const std::scoped_lock lock{mutex_};
  std::erase_if(customers_, [&](const auto& entry) {
    const Customer& customer = entry.second;
    return customer.connections == 0 && customer.new_connections.is_full(now) &&
           customer.http_requests.is_full(now);
  });
}

std::size_t Gate::remembered() const {
  const std::scoped_lock lock{mutex_};
  return customers_.size();
}

Gate::Customer* Gate::remember(const Address& customer) {
  const bool is_full = customers_.size() >= max_remembered_addresses;
  return is_full && !customers_.contains(customer) ? nullptr : &customers_[customer];
}

}  // namespace tilerace::net

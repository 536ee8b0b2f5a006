// Vets a PostgreSQL URL before libpq acts on it.
#pragma once

#include <optional>
#include <string>

namespace tilerace::store {

// What is wrong with the URL, if anything, in words that quote none of it. libpq's own complaints
// quote the URL, or the piece of a mistyped password that it took for a host, a port or a name.
std::optional<std::string> postgres_url_fault(const std::string& url);

}  // namespace tilerace::store

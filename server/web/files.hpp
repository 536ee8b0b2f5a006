// The site's files, as they were in static/ when the server was built.
#pragma once

#include <span>
#include <string_view>

namespace tilerace::web {

struct File {
  std::string_view name;  // its path below static/
  std::string_view bytes;
};

std::span<const File> files();

}  // namespace tilerace::web

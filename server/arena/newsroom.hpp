// Brings this arena into line with what its peers have done.
#pragma once

#include <vector>

#include "server/arena/moderation.hpp"

namespace tilerace::arena {

class Newsroom {
 public:
  Newsroom(Context& context, Scoreboard& scoreboard, Results& results, NoShows& no_shows,
           Moderation& moderation)
      : context_(context),
        scoreboard_(scoreboard),
        results_(results),
        no_shows_(no_shows),
        moderation_(moderation) {}

  void hear(const std::vector<Bulletin>& bulletins);

 private:
  struct Changed;
  struct Dossier;

  static std::vector<Dossier> read(Store& store, Changed changed);
  void refresh(Changed changed);
  void apply(const Dossier& dossier);

  Context& context_;
  Scoreboard& scoreboard_;
  Results& results_;
  NoShows& no_shows_;
  Moderation& moderation_;
};

}  // namespace tilerace::arena

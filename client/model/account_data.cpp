#include "client/model/account_data.hpp"

namespace tilerace::client {

std::optional<proto::Request> AccountData::wanted() const {
  if (stage_ == Stage::profile) return proto::GetProfile{};
  if (stage_ == Stage::games) return proto::ExportAccount{};
  if (replays_.size() == with_replay_.size()) return std::nullopt;
  return proto::GetReplay{with_replay_[replays_.size()]};
}

bool AccountData::take(const proto::Message& answer) {
  const auto* profile = std::get_if<proto::Profile>(&answer);
  const auto* games = std::get_if<proto::AccountExport>(&answer);
  const auto* replay = std::get_if<proto::Replay>(&answer);
  if (stage_ == Stage::profile && profile != nullptr) {
    profile_ = *profile;
    stage_ = Stage::games;
  } else if (stage_ == Stage::games && games != nullptr) {
    games_ = *games;
    for (const proto::GameSummary& game : games_.games) {
      if (game.has_replay) with_replay_.push_back(game.game);
    }
    stage_ = Stage::replays;
  } else if (replay != nullptr && replays_.size() < with_replay_.size() &&
             replay->game == with_replay_[replays_.size()]) {
    replays_.push_back(*replay);
  } else {
    return false;
  }
  return true;
}

}  // namespace tilerace::client

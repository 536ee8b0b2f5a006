#include <fmt/core.h>

#include "client/files/documents.hpp"
#include "client/model/playback.hpp"
#include "client/screens/screens.hpp"
#include "client/text/wording.hpp"
#include "client/view/board_view.hpp"
#include "proto/replay_file.hpp"

namespace tilerace::client {
namespace {

class ReplayScreen final : public Screen {
 public:
  ReplayScreen(Ui& owner, std::string game) : Screen(owner), game_(std::move(game)) { fetch(); }
  ReplayScreen(Ui& owner, proto::Replay replay) : Screen(owner) { begin(std::move(replay)); }

  std::string title() const override { return "Replay " + game_; }

  std::vector<Hint> hints() const override {
    if (!playback_) return {};
    return {{"Space", playback_->paused() || playback_->ended() ? "play" : "pause", U' '},
            {"←→", "step", key::right},
            {"↑↓", "speed", key::up},
            {"PgUp PgDn Home End", "jump"},
            {"e", "save", U'e'}};
  }

  bool notify(const Event& event) override {
    if (playback_) return false;
    if (event.as<proto::Welcome>()) fetch();
    const auto* replay = event.as<proto::Replay>();
    if (replay != nullptr && replay->game == game_) begin(*replay);
    const auto* error = event.refuses<proto::GetReplay>();
    if (error != nullptr) note_ = error->message;
    return error != nullptr;
  }

  bool press(Key pressed) override {
    if (!playback_) return false;
    const Instant now = model().now();
    const auto direction = direction_of(pressed, scheme());
    const auto length = std::ssize(playback_->replay().inputs);
    const auto leap = std::max<std::int64_t>(length / 10, 1);
    if (pressed == U' ' || pressed == key::enter) {
      playback_->toggle_pause(now);
    } else if (direction == Direction::left || direction == Direction::right) {
      playback_->step(direction == Direction::left ? -1 : 1, now);
    } else if (direction) {
      playback_->change_speed(direction == Direction::up ? 1 : -1, now);
    } else if (pressed == key::page_up || pressed == key::page_down) {
      playback_->step(pressed == key::page_up ? -leap : leap, now);
    } else if (pressed == key::home || pressed == key::end) {
      playback_->step(pressed == key::home ? -length : length, now);
    } else if (pressed == U'e') {
      ui().save(replay_file_name(playback_->replay()),
                proto::write_replay_file(playback_->replay()));
    } else {
      return false;
    }
    return true;
  }

  void draw(Frame& frame, Rect body) override {
    if (!playback_) return draw_note(frame, body, note_);
    constexpr Millis shortest_frame{16};
    playback_->advance(frame.now);
    frame.redraw_by(std::max(playback_->deadline(), frame.now + shortest_frame));
    const proto::Replay& replay = playback_->replay();
    const Theme& theme = frame.theme;

    // At speed, one slide would begin before the last had got anywhere.
    const bool slow = playback_->paused() || playback_->speed() <= 2;
    Rect panel = draw_board_with_panel(frame, body, playback_->game().board,
                                       slow ? playback_->motion() : std::nullopt);
    frame.canvas.write(panel.row(0), replay.name, theme.accent, Align::center);
    frame.canvas.write(panel.row(1), describe(replay.variant) + ", " + date_text(replay.at),
                       theme.muted, Align::center);
    panel = draw_figures(
        frame, panel.below(3),
        {{"SCORE", grouped(playback_->game().score)},
         {"FINAL", grouped(replay.score)},
         {"TIME", clock_text(playback_->clock())},
         {"SPEED", playback_->paused() ? "paused" : fmt::format("{:g}x", playback_->speed())}});
    frame.canvas.write(
        panel.row(0),
        fmt::format("Move {} of {}", grouped(playback_->position()), grouped(replay.inputs.size())),
        theme.text, Align::center);
    draw_meter(frame, panel.row(1),
               static_cast<double>(playback_->position()) /
                   static_cast<double>(std::max<std::size_t>(replay.inputs.size(), 1)));
    frame.canvas.paragraph(panel.below(3), doubt_.value_or("Seed and moves check out."),
                           doubt_ ? theme.bad : theme.good, Align::center);
  }

 private:
  void fetch() { model().send(proto::GetReplay{game_}); }

  void begin(proto::Replay replay) {
    game_ = replay.game;
    if (const auto verdict = verdict_on(replay); !verdict) doubt_ = verdict.error();
    playback_.emplace(std::move(replay), model().now());
  }

  std::string game_;
  std::string note_ = "Fetching the replay…";
  std::optional<Playback> playback_;
  std::optional<std::string> doubt_;
};

}  // namespace

AnyScreen replay_screen(Ui& ui, std::string game) {
  return std::make_unique<ReplayScreen>(ui, std::move(game));
}

AnyScreen replay_screen(Ui& ui, proto::Replay replay) {
  return std::make_unique<ReplayScreen>(ui, std::move(replay));
}

}  // namespace tilerace::client

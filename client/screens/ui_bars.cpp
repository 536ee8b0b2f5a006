// The lines around every screen: the header, the status line and the footer of keys.
#include <fmt/format.h>

#include "client/screens/ui.hpp"
#include "client/text/room_text.hpp"
#include "client/text/tournaments/tournament_text.hpp"
#include "client/text/wording.hpp"

namespace tilerace::client {

void Ui::draw_header(Frame& frame, Rect line) const {
  const Theme& theme = frame.theme;
  const Session& session = model_.session();
  frame.canvas.fill(line, theme.panel);
  line = line.inset(1, 0);

  std::string link = session.connection() == Connection::connecting ? "connecting" : "offline";
  if (session.online()) link = session.ping() ? fmt::format("{} ms", session.ping()->count()) : "";
  if (session.stalled()) link = "stalled";
  const Style link_style = session.responsive() ? theme.muted : theme.bad;
  line.width -= frame.canvas.write(line, link, link_style, Align::right).width + 2;
  const std::string name = clipped(model_.name().value_or(""), 20);
  line.width -= frame.canvas.write(line, name, theme.text, Align::right).width + 2;
  const Rect brand = frame.canvas.write(line, "Tilerace", theme.accent);
  frame.canvas.write(line.beyond(brand.width + 2), screens_.back()->title(), theme.text);
}

void Ui::draw_footer(Frame& frame, Rect line) const {
  const Hint quit_hint{"q", "quit", U'q'};
  if (look_only_) return draw_hints(frame, line, {quit_hint}, Align::left);
  Screen& screen = *screens_.back();
  std::vector<Hint> hints = screen.hints();
  std::vector<Hint> always{screens_.size() > 1 ? Hint{"Esc", "back", key::escape} : quit_hint};
  if (!screen.is_help() && !is_typing()) always.insert(always.begin(), {"?", "help", help_key});
  hints.insert(hints.end(), always.begin(), always.end());
  // Help lists those that do not fit.
  for (auto own = std::ssize(hints) - std::ssize(always); own > 0 && width_of(hints) > line.width;)
    hints.erase(hints.begin() + --own);
  if (direction_of(U'q', settings().keys)) {
    std::erase_if(hints, [](const Hint& hint) { return hint.key == U'q'; });
  }
  draw_hints(frame, line, hints, Align::left);
}

void Ui::draw_status(Frame& frame, Rect line) const {
  std::string text;
  Style style = frame.theme.bad;
  if (model_.session().connection() == Connection::reconnecting) {
    text = "Connection lost. Reconnecting… Keys do nothing meanwhile.";
  } else if (model_.session().stalled()) {
    text = "The connection has stalled. Waiting… Keys do nothing meanwhile.";
  } else if (remark_ && frame.now < remark_->until) {
    text = remark_->text;
    if (!remark_->bad) style = frame.theme.accent;
    frame.redraw_by(remark_->until);
  } else if (const proto::Challenged* challenge = model_.others().challenge()) {
    text = describe(*challenge) + " Press ! to answer.";
    style = frame.theme.accent;
    if (!dialog_) frame.hotspots.push_back({line, challenge_key});
  } else if (const auto verdict = model_.verdict(); verdict && !verdict->fair) {
    text = describe(*verdict);
  } else if (model_.store_failing()) {
    text = "The server cannot store anything just now. Play on; results will follow.";
  } else {
    text = tournament_reminder(frame);
    style = frame.theme.accent;
  }
  if (text.empty()) return;
  // A long message grows upward rather than lose its end, which is where the way out is.
  const int rows = std::min(static_cast<int>(wrapped(text, line.width).size()), 6);
  const Rect area{line.x, line.y - rows + 1, line.width, rows};
  frame.canvas.fill(area, frame.theme.page);
  frame.canvas.paragraph(area, text, style, Align::center);
}

std::string Ui::tournament_reminder(Frame& frame) const {
  const KnownTournaments& known = model_.tournaments();
  const proto::Tournament* due = known.due();
  const auto& room = model_.room();
  if (due == nullptr || screens_.back()->shows_tournament(due->code) || (room && room->under_way()))
    return {};
  if (due->you->at) frame.redraw_as_falls(*due->you->at - known.server_time());
  return fmt::format("{}: {}", short_title(due->settings),
                     next_step_text(*due->you, known.server_time()));
}

}  // namespace tilerace::client

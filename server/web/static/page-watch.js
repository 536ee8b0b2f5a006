// Watching a race.

import { RaceView } from "./race-view.js";
import { connectWatcher, whenOnline } from "./session.js";

/** @param {import("./site.js").Page} page */
export function show(page) {
  const connection = connectWatcher(page);
  const view = new RaceView(page, connection);
  page.view.append(view.element);
  whenOnline(connection, () => connection.request("watch_race", { code: page.subject }), page.fail);
  connection.on("race", (race) => view.update(race));
  connection.on("progress", (progress) => view.advance(progress));
  connection.on("race_over", (result) => view.finish(result));
  // A result is worth leaving on the screen; an empty lobby is not.
  connection.on("notice", ({ code, message }) => {
    if (code === "room_closed" && view.model?.race.state === "lobby") page.fail(message);
  });
}

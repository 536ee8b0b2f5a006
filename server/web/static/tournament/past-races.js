// A tournament's finished races, each a link to its result and replay.

import { resultHref } from "../browser/addresses.js";
import { h } from "../browser/dom.js";
import { roundName } from "../model/tournament.js";
import { number } from "../model/words.js";
import { actions, badge, button, card, hint } from "../ui/components.js";
import { repeatable } from "../ui/double-clicks.js";
import { Section } from "../ui/section.js";

const pageRows = 8;
/** In a large arena the table changes with every push. */
const refreshAtMostEveryMs = 3000;

/**
 * @param {import("../net/connection.js").Connection} connection
 * @param {import("./feed.js").TournamentFeed} feed
 */
export function pastRacesCard(connection, feed) {
  const section = new Section();
  let offset = 0;
  let asked = { about: "", at: 0 };
  let timer = 0;

  /** @param {number} row */
  const turnTo = (row) => {
    offset = Math.max(0, row);
    asked.at = Date.now();
    connection.send({ type: "tournament_races", code: feed.code, offset, limit: pageRows });
  };
  connection.on("welcome", () => (asked = { about: "", at: 0 }));
  // A race that is played out after an arena's end changes nothing in the tournament itself.
  connection.on("race_over", () => feed.tournament?.state === "over" && turnTo(offset));
  feed.onChange(({ state, mode, racing, standings }) => {
    const about = JSON.stringify([state, racing, standings.map(({ games }) => games)]);
    if (state === "open" || !mode || about === asked.about) return;
    asked.about = about;
    clearTimeout(timer);
    // A timer takes its delay modulo 2³², which can make a time long past into weeks ahead.
    const delayMs = Math.max(0, asked.at + refreshAtMostEveryMs - Date.now());
    timer = setTimeout(() => turnTo(offset), delayMs);
  });

  connection.on("tournament_races", ({ races, more = false }) => {
    const { tournament } = feed;
    const [back, on] = [
      button("Later", () => turnTo(offset - pageRows)),
      button("Earlier", () => turnTo(offset + pageRows)),
    ];
    [back.disabled, on.disabled] = [offset === 0, !more];
    const pager = (offset > 0 || more) && actions(repeatable(back), repeatable(on));
    if (!tournament || (races.length === 0 && offset === 0)) return;
    const rows = races.map((race) => raceRow(tournament, race));
    section.show([races, more], () => card("Races", h("ul", { class: "listings" }, rows), pager));
  });
  return section.element;
}

/** @param {Wire.Tournament} tournament @param {Wire.ListedRace} race */
function raceRow(tournament, { race, round, match, counts, racers, standings }) {
  const forThird = tournament.matches?.[match - 1]?.for_third;
  const title =
    tournament.format === "arena"
      ? `Race ${match}`
      : forThird
        ? "For third"
        : roundName(tournament, round);
  const results = standings.flatMap(({ name, score }, index) => [
    index > 0 && " · ",
    h("bdi", {}, name),
    ` ${number(score)}`,
  ]);
  const others = racers > standings.length && ` and ${racers - standings.length} more`;
  // A player's own tab has to stay for their next race.
  const target = tournament.state !== "over" && "_blank";
  const link = h("a", { href: resultHref(race), target }, "Replay");
  link.ariaLabel = `Replay: ${title}`;
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, title), !counts && badge("not counted"), hint(results, others)),
    actions(link),
  );
}

// What is said about a tournament, and what follows from its state.

import { capital, count, dateAndTime, raceName, variantName } from "./words.js";

/** @typedef {Wire.Tournament | Wire.TournamentListing} Head */

/** @type {Record<string, string | undefined>} */
export const formatRules = {
  cup: "Everybody is in one race a round. The higher you come, the more points you get.",
  bracket: "Matches of two. The winner goes on, and the loser is out.",
  arena: "Races of two until time is up. A win is 2 points, or 4 after two wins in a row.",
  marathon: "Solo games, whenever you like until it closes. Your best scores count.",
};

/** @param {{ state: string }} tournament */
export const hasEnded = ({ state }) => state === "over" || state === "cancelled";

/** Whether a newcomer can still enter. @param {Head} tournament */
export const takesEntries = ({ state, format }) =>
  state === "open" || (!hasEnded({ state }) && format !== "bracket");

/** Whether the player is entered and has not gone. @param {Wire.OwnEntry | undefined} you */
export const takesPart = (you) =>
  you !== undefined && !["left", "removed", "over"].includes(you.next);

/** @param {Head} tournament @param {number} points */
export const pointsIn = ({ format }, points) =>
  count(points, format === "bracket" ? "win" : "point");

const timeUnits = Object.entries({
  day: 86_400_000,
  hour: 3_600_000,
  minute: 60_000,
  second: 1000,
});

/** In its two largest units, as "1 hour 30 minutes". @param {number} ms */
export function length(ms) {
  const [[large, largeMs], next] = timeUnits.filter(([, unitMs]) => unitMs <= Math.max(ms, 1000));
  const whole = count(Math.floor(ms / largeMs), large);
  const rest = next ? Math.floor((ms % largeMs) / next[1]) : 0;
  return rest > 0 ? `${whole} ${count(rest, next[0])}` : whole;
}

/** An estimate, rounded up to whole minutes. @param {number} ms */
export const roughLength = (ms) => length(Math.ceil(ms / 60_000) * 60_000);

/** With the reader's zone named, as others may be in another. @param {number} at */
export function zonedTime(at) {
  const parts = new Intl.DateTimeFormat("en-GB", { timeZoneName: "short" }).formatToParts(at);
  return `${dateAndTime(at)} ${parts.find(({ type }) => type === "timeZoneName")?.value}`;
}

/** The settings in a line. @param {Head} tournament */
export function terms(tournament) {
  const { format, mode, rules = "classic", size = "4x4", rounds, first_to = 1 } = tournament;
  const { duration_seconds: seconds, best = 1, attempts, rated } = tournament;
  const parts = [
    capital(format),
    rounds && count(rounds, "round"),
    first_to > 1 && `first to ${first_to} wins`,
    seconds && length(seconds * 1000),
    mode && raceName({ ...tournament, mode }),
    best > 1 && `best ${best} games`,
    attempts && count(attempts, "attempt"),
    (rules !== "classic" || size !== "4x4") && variantName({ rules, size }),
    rated && "rated",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Wire.Tournament} tournament @param {number} round */
export function roundName({ format, last_round: last }, round) {
  if (format !== "bracket" || !last) return last ? `Round ${round} of ${last}` : `Round ${round}`;
  return ["Final", "Semi-finals", "Quarter-finals"][last - round] ?? `Round ${round}`;
}

/** Its round's name, or "For third". @param {Wire.Tournament} tournament @param {Wire.Race} race */
export function matchName(tournament, { round, players }) {
  const match = tournament.matches?.find((one) => one.for_third && one.round === round);
  const name = match?.top && tournament.seeds?.[match.top - 1];
  return players.some((one) => one.name === name) ? "For third" : roundName(tournament, round);
}

/**
 * Where a tournament has got to, and the time that a clock beside those words counts down to.
 * @param {Wire.Tournament} tournament
 * @returns {{ text: string, until?: number }}
 */
export function stage(tournament) {
  const { state, starts_at, ends_at, next_at, round, remaining_ms: left } = tournament;
  if (hasEnded(tournament)) return { text: state === "over" ? "Finished" : "Cancelled" };
  if (state === "open") {
    return starts_at ? { text: "Starts in", until: starts_at } : { text: "Not started" };
  }
  if (state === "paused") return { text: left ? `Paused, ${length(left)} left` : "Paused" };
  if (ends_at) return { text: "Ends in", until: ends_at };
  const name = roundName(tournament, round);
  return next_at ? { text: `${name} in`, until: next_at } : { text: name };
}

/** The matches that the organiser can decide. @param {Wire.Tournament} tournament */
export const openMatches = ({ matches = [] }) =>
  matches.filter(({ state, top, bottom }) => top && bottom && /^(waiting|racing)$/.test(state));

// Addresses within the site, which a proxy may serve under any path.

/**
 * What a page's `show` is given.
 * @typedef {object} Page
 * @property {HTMLElement} view the element to fill
 * @property {string} subject the part of the address that names a board, player, race or game
 * @property {URLSearchParams} query
 * @property {Wire.Server} server
 * @property {AbortSignal} signal aborts when the visitor leaves the page
 * @property {(error: unknown) => void} fail replaces the page with the reason it cannot be shown
 * @property {(follow: (url: string) => void) => void} guardLinks has the page follow the site's links
 *   itself, so that it can ask first
 */

export const root = new URL("../..", import.meta.url);
const siteTitle = document.title;
const addressDelayMs = 300;
let addressTimer = 0;

/**
 * @param {string} path
 * @param {Record<string, string | number | boolean | undefined>} [query] falsy values are left out
 */
export function href(path, query = {}) {
  const url = new URL(path, root);
  for (const [key, value] of Object.entries(query)) {
    if (value) url.searchParams.set(key, String(value));
  }
  return url.href;
}

/**
 * @param {string} name
 * @param {Parameters<typeof href>[1]} [query]
 * @param {"players" | "watch" | "moderation"} [page]
 */
export function playerHref(name, query, page = "players") {
  // Browsers and proxies rewrite dots and slashes in a path, even encoded ones.
  return /^\.+$|[/\\]/.test(name)
    ? href(`${page}/-`, { name, ...query })
    : href(`${page}/${encodeURIComponent(name)}`, query);
}

/**
 * @param {"replays" | "reviews" | "practice" | "compare"} page
 * @param {string} game
 * @param {Parameters<typeof href>[1]} [query]
 */
export const gameHref = (page, game, query) => href(`${page}/${encodeURIComponent(game)}`, query);

/** @param {string} board @param {Parameters<typeof href>[1]} [query] */
export const boardHref = (board, query) => href(`leaderboards/${encodeURIComponent(board)}`, query);

/** @param {string} race */
export const resultHref = (race) => href(`results/${encodeURIComponent(race)}`);

/** @param {string} code @param {string} [part] such as `/screen` */
export const tournamentHref = (code, part = "") =>
  href(`tournaments/${encodeURIComponent(code)}${part}`);

/** Where its players wait and race. @param {string} code @param {{ join?: boolean }} [query] */
export const tournamentPlayHref = (code, query) =>
  href(`play/tournament/${encodeURIComponent(code)}`, query);

/** @param {string} game */
export const replayHref = (game) => gameHref("replays", game);

/** @param {string} url @param {"pushState" | "replaceState"} [how] */
export function navigate(url, how = url === location.href ? "replaceState" : "pushState") {
  history.replaceState({ ...history.state, scrollY }, "");
  history[how](null, "", url);
  scrollTo(0, 0);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * After Back, a page's content arrives too late for the browser to scroll to where it was left.
 * @returns {boolean} whether there was such a place
 */
export function restoreScroll() {
  const { scrollY: top } = history.state ?? {};
  if (top !== undefined) scrollTo(0, top);
  return top !== undefined;
}

/** Makes the address say what the page now shows. @param {string} url */
export function setAddress(url) {
  if (url !== location.href) history.replaceState(null, "", url);
}

/**
 * The same for a page that changes with every key, as browsers limit how often the address may.
 * @param {string} url
 * @param {AbortSignal} signal
 * @param {unknown} [state] for `history.state`
 */
export function setAddressSoon(url, signal, state = null) {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(
    () => signal.aborted || history.replaceState(state, "", url),
    addressDelayMs,
  );
}

/** @param {string} [title] */
export function setTitle(title) {
  document.title = title ? `${title} · ${siteTitle}` : siteTitle;
}

/**
 * The terminal client's command for this server.
 * @param {Wire.Server} server
 * @param {...string} words a subcommand
 */
export function clientCommand({ address, tls, port }, ...words) {
  const where = address ?? `${tls ? "tls://" : ""}${location.hostname}:${port}`;
  return ["tilerace", ...words, "--server", where].join(" ");
}

/** A page's link as friends can open it. @param {string} path @param {Wire.Welcome} [welcome] */
export const publicHref = (path, welcome) => new URL(path, welcome?.site ?? root).href;

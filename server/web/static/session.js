// A page's connection, and what every page tells its visitor about it.

import { Connection } from "./connection.js";
import { toast } from "./dialog.js";
import { find } from "./dom.js";
import { askJoinPassword } from "./join-password.js";
import { refused } from "./refusal.js";
import { saved } from "./saved.js";

/** @typedef {import("./site.js").Page} Page */

/**
 * @param {Page} page
 * @param {() => object} credentials
 * @param {(cause: import("./refusal.js").Refusal) => Promise<boolean>} mend asks the visitor to
 *   deal with what stopped the connection, and says whether to open it again
 */
export function connect(page, credentials, mend) {
  const connection = new Connection(credentials, page.signal);
  /** @param {string} text */
  const announce = (text) => (find("#link").textContent = text);
  connection.on("welcome", () => announce(""));
  connection.on("leaving", () => announce(""));
  connection.on("dropped", ({ code, message }) =>
    announce(code === "offline" ? "Connection lost. Reconnecting…" : message),
  );
  connection.on("notice", ({ message }) => toast(message));
  connection.on("stopped", async (cause) => {
    announce("");
    if (await mend(cause)) connection.open();
    else page.fail(cause);
  });
  return connection;
}

/**
 * Connects without a name, so that looking around never takes over the visitor's game.
 * @param {Page} page
 */
export function connectWatcher(page) {
  return connect(
    page,
    () => ({ join_password: saved.get("join-password") }),
    async (cause) => {
      if (!refused(cause, "join_password_required")) return false;
      await askJoinPassword(page.signal);
      return true;
    },
  );
}

/**
 * Runs `work` on each welcome. If a drop cuts it short, the next welcome runs it again.
 * @param {Connection} connection
 * @param {(welcome: Wire.Welcome) => Promise<unknown>} work
 * @param {(error: unknown) => void} fail
 */
export function whenOnline(connection, work, fail) {
  connection.on("welcome", (welcome) =>
    work(welcome).catch((error) => refused(error, "offline") || fail(error)),
  );
}

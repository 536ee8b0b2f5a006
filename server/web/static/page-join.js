// A seat in a room. Its address is also the room's invitation.

import { connectPlayer } from "./player-session.js";
import { Racing } from "./racing.js";

/** @param {import("./site.js").Page} page */
export async function show(page) {
  const connection = await connectPlayer(page);
  if (connection) new Racing(page, connection, page.subject.trim());
}

import assert from "node:assert/strict";

import { browserTest } from "./support/browser.js";
import { connectPlayer } from "./support/player.js";
import { startServer } from "./support/programs.js";

browserTest("a password carries a name and its game to another browser", async (t, visit) => {
  const server = await startServer(t);
  const home = await visit(`${server.url}play/solo`);
  const addresses = [];
  home.page.on("request", (request) => addresses.push(request.url()));
  await home.enterName("Ada");
  await home.gameOpens();
  const { board } = await home.play(4);
  await home.click("Account");
  await home.page.getByLabel("New password").fill("correct horse");
  await home.click("Sign out");
  await home.sees("You would lose it for good");
  await home.click("Stay signed in");
  await home.click("Save password");
  await home.sees("Change your password");
  const { token } = await home.received.next("welcome");
  assert.ok(!addresses.some((address) => address.includes(token) || address.includes("horse")));

  const away = await visit(`${server.url}play/solo`);
  await away.enterName("ADA");
  await away.sees("is taken");
  await away.enterName("Ada", "wrong horse");
  await away.sees((await away.received.next(({ code }) => code === "bad_credentials")).message);
  await away.enterName("Ada", "correct horse");
  assert.deepEqual((await away.gameOpens()).board, board);
});

browserTest("a deleted account's other tab asks who is playing", async (t, visit) => {
  const server = await startServer(t);
  const playing = await visit(`${server.url}play/solo`);
  await playing.enterName("Ada");
  await playing.gameOpens();

  const tab = await playing.newTab(`${server.url}play/account`);
  const [file] = await Promise.all([
    tab.page.waitForEvent("download"),
    tab.click("Export my games"),
  ]);
  assert.equal(file.suggestedFilename(), "tilerace-account.json");
  await tab.click("Delete account");
  await tab.page.getByLabel("Type your name").fill("Ada");
  await tab.click("Delete");
  await tab.sees("Nobody is signed in");
  assert.equal((await fetch(`${server.url}api/v1/players/Ada`)).status, 404);

  await playing.click("Play here");
  await playing.enterName("Ada again");
  assert.equal((await playing.gameOpens()).seq, 0);
});

browserTest("a private server asks for its password once", async (t, visit) => {
  const password = "sésame 100%";
  const server = await startServer(t, { "join-password": password });
  const grace = await connectPlayer(t, server, "Grace", { join_password: password });
  await grace.finishGame({}, 8);

  const tab = await visit(`${server.url}leaderboards`);
  const input = tab.page.getByLabel("Join password");
  await input.fill("guess");
  await tab.click("Enter");
  await tab.sees("That password was not accepted");
  await input.fill(password);
  await tab.click("Enter");
  await tab.page.getByTitle("Replay").click();
  await tab.sees("Checked in this browser");
  await tab.page.goto(`${server.url}play/solo`);
  await tab.enterName("Ada");
  await tab.gameOpens();
});

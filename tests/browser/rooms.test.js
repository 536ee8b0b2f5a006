import assert from "node:assert/strict";

import { browserTest, startSolo } from "./support/browser.js";
import { connectPlayer } from "./support/player.js";
import { startServer } from "./support/programs.js";
import { startProxy } from "./support/proxy.js";
import { joinRoom, raceBegins } from "./support/races.js";

const smallPhone = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

browserTest("a seat outlives a reload, a drop and a restart at each stage", async (t, visit) => {
  const server = await startServer(t, { countdown: 60 });
  const proxy = await startProxy(t, server);
  const settings = { mode: "sprint", target: 16, seats: 3 };
  const { tab, ...room } = await joinRoom(t, visit, server, settings, proxy);
  let { grace } = room;

  const restart = async (changes) => {
    await server.restart(changes);
    grace = await connectPlayer(t, server, undefined, { token: grace.token });
    await grace.inbox.next(
      ({ type, players }) => type === "race" && players.every((p) => p.connected),
    );
  };

  /** `check` must hold again after each upset. */
  const upset = async (check) => {
    await check();
    await tab.page.reload();
    await check();
    proxy.cut();
    await tab.sees("Connection lost");
    proxy.restore();
    await tab.page.getByText("Connection lost").waitFor({ state: "hidden" });
    await check();
    await restart();
    await check();
  };
  const state = (name) => () => tab.page.locator(`.race[data-state="${name}"]`).waitFor();

  await upset(() => tab.sees("1 seat free"));
  await grace.request("start_race");
  await upset(state("countdown"));
  await restart({ countdown: 0 });
  await upset(state("running"));
  await grace.request("resign");
  await upset(async () => {
    await tab.sees("You came 1st of 2.");
    await tab.sees("1 win");
  });
  await tab.click("Rematch");
  await tab.sees("Waiting for the others");
  await grace.request("rematch");
  await tab.sees("round 2");
});

browserTest("a host runs an evening without racing in it", async (t, visit) => {
  const addresses = { "public-address": "tiles.example.org", "public-url": "https://example.org" };
  const server = await startServer(t, addresses);
  const host = await visit(`${server.url}play/room?seats=4&target=16`);
  await host.enterName("Ada");
  const { code } = await host.received.next("race");
  await host.sees(`https://example.org/join/${code}`);
  await host.sees(`tilerace join ${code} --server tiles.example.org`);
  await host.sees("The first to make a 16 tile wins.");
  await host.page.getByAltText("A QR code").evaluate((image) => image.decode());
  await host.click("Sit out");

  const [grace, linus, idler] = await Promise.all(
    ["Grace", "Linus", "Idler"].map((name) => connectPlayer(t, server, name)),
  );
  for (const guest of [grace, linus]) await guest.request("join_race", { code });
  await host.click("Start now");
  await grace.inbox.next("game");
  await host.seesBoard((await grace.play()).at(-1).board, "Board of Grace");
  await host.sees("Grace wins");

  await idler.request("join_race", { code });
  for (const guest of [grace, linus]) await guest.request("rematch");
  await host.page
    .locator(".roster li", { hasText: "Idler" })
    .getByText("not ready")
    .first()
    .waitFor();
  await host.click("Start without the rest");
  await grace.inbox.next("game");
  await linus.request("resign");
  await host.sees("2 wins");

  await host.page.getByText("Manage the room").click();
  await host.click("Change settings");
  await host.page.getByText("Knockout", { exact: true }).click();
  await host.click("Save");
  await host.sees("The last one left wins, within 5:00.");
  await host.click("Make host: Grace");
  await grace.inbox.next(({ type, host: seat, you }) => type === "race" && seat === you);
});

browserTest("a challenge reaches every open page, and stops no game", async (t, visit) => {
  const server = await startServer(t);
  const [game] = await startSolo(visit, server);
  const account = await game.newTab(`${server.url}play/account`);
  await account.sees("Others may challenge me");
  await Promise.all([account.page.waitForEvent("download"), account.click("Export my data")]);

  const grace = await visit(`${server.url}watch/Ada`);
  await game.page.bringToFront();
  await grace.seesBoard((await game.play(4)).board, "Board of Ada");
  await grace.page.goto(server.url);
  await grace.click("1 player online");
  await grace.click("Challenge Ada");
  await grace.page.getByLabel("Rated").check();
  await grace.click("Send the challenge");
  await grace.enterName("Grace");
  await grace.sees("Waiting for Ada to answer.");

  for (const tab of [game, account]) await tab.sees("challenges you: Sprint to 512");
  assert.equal((await game.move("ArrowLeft")).seq, 5);
  await game.click("Accept");
  // A rated race is void unless both move soon.
  await Promise.all([game, grace].map((tab) => raceBegins(tab).then(() => tab.play(4))));
  await account.page.getByText("challenges you").waitFor({ state: "hidden" });
  await game.click("Leave");
  await game.sees("lowers your rating");
  await game.click("Leave");
  await game.sees("Your rating is now 1338 (−162).");

  await grace.page.goto(`${server.url}players/Ada`);
  await grace.click("Challenge Ada");
  await grace.click("Send the challenge");
  await account.click("Block");
  await grace.sees("Ada declined your challenge.");
  await account.page.reload();
  await account.control("Unblock Grace").waitFor();
  await account.page.getByLabel("Others may watch me").uncheck();
  await account.received.next(({ watchable }) => watchable === false);
  await grace.page.goto(`${server.url}watch/Ada`);
  await grace.sees("Ada has turned watching off.");
});

browserTest("a big knockout is in order, and its board fits a small phone", async (t, visit) => {
  const server = await startServer(t);
  const rivals = [];
  for (let number = 1; number <= 11; number++) {
    rivals.push(await connectPlayer(t, server, `Rival ${number}`));
  }
  // Under these rules every move scores one point.
  const settings = { mode: "knockout", seats: 12, seconds: 600, bells: 4, rules: "ones" };
  const { code } = await rivals[0].request("create_race", settings);
  for (const rival of rivals.slice(1)) await rival.request("join_race", { code });
  const tab = await visit(`${server.url}join/${code}`, smallPhone);
  await tab.enterName("Ada");
  await raceBegins(tab);
  for (const [index, rival] of rivals.entries()) await rival.play(index + 1);
  await rivals.at(-1).request("resign");

  const lanes = tab.page.locator(".track li");
  await lanes.last().getByText("resigned").waitFor();
  await lanes.first().getByText("Rival 10").waitFor();
  assert.deepEqual(await tab.page.locator(".track .drops bdi").allTextContents(), [
    "Rival 2",
    "Rival 1",
    "Ada",
  ]);
  assert.deepEqual([await tab.stat("Place"), await tab.stat("To the cut")], ["11th", "−3"]);

  for (const [width, height] of [
    [320, 568],
    [568, 320],
    [667, 331],
  ]) {
    await tab.page.setViewportSize({ width, height });
    for (const part of [".own-board .board", ".stats"]) {
      const box = await tab.page.locator(part).boundingBox();
      assert.ok(box.y >= 0 && box.y + box.height <= height, `${part} in ${width}x${height}`);
      assert.ok(box.x + box.width <= width, `${part} in ${width}x${height}`);
    }
  }
});

browserTest("a reload after one is out keeps the board, and the race goes on", async (t, visit) => {
  const server = await startServer(t);
  const tab = await visit(`${server.url}play/room?mode=timed&seats=3&rows=2&cols=2`);
  await tab.enterName("Ada");
  await tab.click("Easy bot");
  await tab.sees("1 seat free");
  const grace = await connectPlayer(t, server, "Grace");
  await grace.request("join_race", { code: (await tab.received.next("race")).code });
  await raceBegins(tab);
  const { board } = await tab.play();
  await tab.page.reload();
  await tab.seesBoard(board);
  await tab.page.locator('.race[data-state="running"]').waitFor();
});

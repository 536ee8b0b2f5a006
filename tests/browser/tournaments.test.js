import assert from "node:assert/strict";
import { test } from "node:test";

import { layOutBracket } from "../../server/web/static/model/bracket-layout.js";
import { length, matchName, roughLength } from "../../server/web/static/model/tournament.js";
import { violations } from "./support/accessibility.js";
import { browserTest, phone } from "./support/browser.js";
import { connectPlayer } from "./support/player.js";
import { runTerminalCommand, startServer } from "./support/programs.js";
import { raceBegins } from "./support/races.js";

const projector = { viewport: { width: 1920, height: 1080 } };
const isRaceGame = ({ type, kind }) => type === "game" && kind === "race";

/** Olga creates a tournament over TCP, and the others join it. */
async function organise(t, server, settings, ...names) {
  const olga = await connectPlayer(t, server, "Olga");
  const { code } = await olga.request("create_tournament", settings);
  const players = [];
  for (const name of names) {
    players.push(await connectPlayer(t, server, name));
    await players.at(-1).request("join_tournament", { code });
  }
  const control = (type, fields) => olga.request(type, { code, ...fields });
  return { code, url: `${server.url}tournaments/${code}`, control, players, olga };
}

async function join(visit, url, options) {
  const tab = await visit(url, options);
  await tab.click("Join");
  await tab.enterName("Ada");
  await tab.sees("You are in.");
  return tab;
}

/** Makes Olga's login the browser's. */
async function asOrganiser(visit, server, { olga, url }, options) {
  const tab = await visit(server.url, options);
  await tab.page.evaluate((token) => {
    localStorage.setItem("tilerace:/:name", "Olga");
    localStorage.setItem("tilerace:/:token", token);
  }, olga.token);
  await tab.page.goto(url);
  return tab;
}

const namesIn = (tab, selector) => tab.page.locator(`${selector} bdi`).allTextContents();

browserTest("a cup of browser, terminal and bot players survives a restart", async (t, visit) => {
  const server = await startServer(t);
  const organiser = await visit(server.url);
  await organiser.click("Run a tournament");
  await organiser.page.getByLabel("Rounds").fill("2");
  await organiser.page.getByLabel("Target").selectOption("64");
  await organiser.page.getByText("More settings").click();
  await organiser.page.getByLabel("Break").fill("600");
  await organiser.page.getByLabel("Series").fill("Winter");
  await organiser.click("Create the tournament");
  await organiser.enterName("Olga");
  await organiser.doubleClick("Hard bot");
  const link = await organiser.page.locator("code", { hasText: "/tournaments/" }).textContent();
  const code = link.split("/").at(-1);
  const screen = await visit(`${link}/screen`, projector);

  const ada = await visit(`${server.url}play`);
  await ada.page.getByLabel("code or link").fill(`Come and play! ${link}`);
  await ada.click("Join");
  await ada.enterName("Ada");
  const command = await organiser.page.locator("code", { hasText: "tilerace join" }).textContent();
  const linus = runTerminalCommand(t, command, "Linus");
  const linusReads = (start) => linus.output.next((line) => line.startsWith(start));
  await screen.sees("3 players");
  await organiser.click("Start now");

  linus.type("left down right");
  await raceBegins(ada);
  const moved = await ada.play(4);
  await screen.seesBoard(moved.board, "Board of Ada");
  await linusReads("right:");
  await server.restart();
  await linusReads("Reconnected.");
  linus.type("up left down");
  await ada.received.skipTo((message) => message.type === "welcome" && message.code === code);
  await ada.received.skipTo(({ type, state }) => type === "race" && state === "running");
  assert.deepEqual((await raceBegins(ada)).board, moved.board);
  await linusReads("up:");
  // Linus waits for Ada, since a race ends under its last racer once their place is settled.
  await ada.play();
  linus.type("resign\nyes");
  await ada.sees("Next is round 2.");
  await screen.sees("Round 2 of 2 in");
  await organiser.click("Cut the break short");
  linus.type("left down right");
  await raceBegins(ada);
  await ada.play();
  linus.type("wasd".repeat(100));

  await ada.sees("Tournament over. You came");
  await linusReads("Final table:");
  const final = await (await fetch(`${server.url}api/v1/tournaments/${code}`)).json();
  assert.deepEqual(
    final.standings.map(({ games }) => games),
    [2, 2, 2],
  );
  for (const tab of [screen, organiser, ada]) {
    await tab.page.locator(".podium").waitFor();
    const names = final.standings.map(({ name }) => name);
    assert.deepEqual(await namesIn(tab, ".podium"), names);
  }
  const csv = await fetch(await organiser.control("Download CSV").getAttribute("href"));
  assert.match(await csv.text(), /^[123],"Ada",false,\d,2,/m);
  await organiser.click("Replay: Round 2 of 2");
  await organiser.sees("Sprint to 64");

  await ada.click("Winter");
  await ada.sees("1 tournament so far");
  await ada.click("Ada");
  await ada.click("2048 cup");
  await ada.sees("Tournament over. You came");
  await organiser.page.goto(link);
  // The second click lands behind the dialog, which must keep the keys.
  await organiser.doubleClick("Run again", () => organiser.sees("a new link"));
  await organiser.page.keyboard.press("Enter");
  await organiser.sees("Nobody has joined yet.");
  assert.notEqual(organiser.page.url(), link);
});

browserTest(
  "a refusal is shown at its field, and a start in the reader's zone",
  async (t, visit) => {
    const server = await startServer(t);
    const tab = await visit(`${server.url}tournaments/new`, { timezoneId: "Asia/Tokyo" });
    await tab.sees("8 minutes");
    await tab.page.getByLabel("Rounds").fill("99");
    await tab.page.locator('[name="rounds"][aria-invalid]').waitFor();
    assert.match(await tab.page.getByRole("alert").textContent(), /^Rounds must be .*1 to 20/);

    await tab.page.getByLabel("Marathon").check();
    await tab.page.getByLabel("Start time").fill("2001-01-01T09:00");
    await tab.click("Create the tournament");
    await tab.enterName("Olga");
    await tab.page.locator('[name="starts_at"][aria-invalid]:focus').waitFor();
    const day = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
    await tab.page.getByLabel("Start time").fill(`${day}T21:30`);
    await tab.doubleClick("Create the tournament");
    await tab.sees("21:30");
    const elsewhere = await visit(tab.page.url(), { timezoneId: "UTC" });
    await elsewhere.sees("12:30 UTC");

    await tab.click("Cancel the tournament");
    await tab.click("Cancel it");
    await elsewhere.sees("The organiser cancelled it.");
    await tab.page.goto(`${server.url}tournaments`);
    await tab.sees("Yours");
    assert.equal(await tab.control("2048 marathon").count(), 1);
  },
);

browserTest("an arena takes its player from any page, and lets them sit out", async (t, visit) => {
  const server = await startServer(t);
  const { url, control, players } = await organise(t, server, { format: "arena" }, "Grace");
  const [grace] = players;
  const tab = await join(visit, url);
  await tab.page.goto(`${server.url}play/solo`);
  const solo = await tab.gameOpens();
  const { board } = await tab.play(4);

  await control("start_tournament");
  await grace.inbox.next(isRaceGame);
  await grace.play(4);
  await raceBegins(tab);
  await tab.play(4);
  await tab.click("Sit out after this");
  await tab.sees("You will sit out next");
  await grace.request("resign");
  await tab.sees("You are sitting out.");
  await tab.page.reload();
  await tab.sees("You are 1st of 2, with 2 points.");
  await tab.sees("You are sitting out.");
  await tab.page.goto(`${server.url}play/solo`);
  assert.equal((await tab.gameOpens()).game, solo.game);
  await tab.seesBoard(board);

  await control("pause_tournament");
  await tab.page.goto(url);
  await tab.click("Join again");
  await tab.sees("The organiser has paused");
  await tab.page.goto("about:blank");
  await control("resume_tournament");
  await tab.page.goto(`${server.url}leaderboards`);
  await tab.sees("Taking you to your next race");
  await tab.page.locator('.race[data-state="running"]').waitFor();
});

browserTest("a cup waits for somebody in another race, who can leave it", async (t, visit) => {
  const server = await startServer(t);
  const { url, control } = await organise(t, server, { format: "cup" }, "Grace");
  const tab = await join(visit, url, phone);
  await tab.click("Music: off");
  await tab.page.goto(`${server.url}play/bot`);
  await raceBegins(tab);
  await tab.play(4);
  await control("start_tournament");
  await tab.sees("It is waiting for you to finish or leave");
  await tab.click("Leave");
  await tab.click("Leave");
  await tab.control("Leave the race").waitFor();
  await tab.click("Music: on");
  await tab.control("Music: off").waitFor();
});

browserTest("a marathon's attempts are spent by a click, and not by a reload", async (t, visit) => {
  const server = await startServer(t);
  const { url, control } = await organise(t, server, { format: "marathon", attempts: 2 });
  const tab = await join(visit, url);
  await control("start_tournament");
  await tab.doubleClick("Start a game");
  const { game } = await tab.gameOpens();
  const { score } = await tab.play(24);
  await tab.page.reload();
  assert.equal((await tab.gameOpens()).game, game);
  await server.restart();
  assert.equal((await tab.gameOpens()).game, game);
  await tab.click("End game");
  await tab.click("End game");
  await tab.sees(`with ${score} points. 1 attempt left.`);
  await tab.page.reload();
  await tab.control("Start a game").waitFor();
  await tab.sees("1 attempt left.");
});

browserTest("a bracket's pages keep hostile words as text, and pass axe", async (t, visit) => {
  // Nobody moves here, and a race that is still counting down is not forfeited.
  const server = await startServer(t, { countdown: 60 });
  const hostile = "<img src=x>";
  const title = `${hostile}${"W".repeat(49)}`;
  const settings = { format: "bracket", title, series: hostile, public: true, break_seconds: 600 };
  const event = await organise(t, server, settings, hostile, "W".repeat(20), "Grace", "Linus");
  const tab = await asOrganiser(visit, server, event, { ...phone, reducedMotion: "reduce" });
  const screen = await visit(`${event.url}/screen`, { ...projector, reducedMotion: "reduce" });
  async function check(one, text) {
    await one.sees(text);
    const width = await one.page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, one.page.viewportSize().width, `"${text}" scrolls sideways`);
    assert.equal(await one.page.locator("img:not(.qr-code)").count(), 0);
    assert.deepEqual(await violations(one, {}), [], text);
  }
  async function choose(control, option, confirmation) {
    await tab.click(control);
    await tab.page.locator("dialog select").selectOption(option);
    await tab.click(confirmation);
  }

  await choose("Remove a player", "Linus", "Remove");
  await check(tab, "3 players");
  await check(screen, "3 players");
  await tab.click("Readmit Linus");
  await tab.sees("4 players");
  await tab.click("Start now");
  await tab.page.locator(".live-race").first().waitFor();
  await tab.click("Pause");
  await choose("Decide a match", { index: 0 }, "Decide");
  await tab.page.locator('[data-state="decided"]').waitFor();
  await choose("Decide a match", { index: 1 }, "Decide");
  await screen.page.locator('[data-state="decided"]').nth(1).waitFor();
  await check(screen, "Semi-finals");
  assert.deepEqual(await namesIn(screen, ".matches .won"), [hostile, "Grace"]);
  await check(tab, "Semi-finals");
  await tab.click("End early");
  await tab.click("End it");
  await check(tab, "Run again");
  await check(screen, "Finished");
  await tab.page.locator(".heading").getByRole("link", { name: hostile }).click();
  await check(tab, "1 tournament so far");
  await tab.page.goto(`${server.url}tournaments`);
  await check(tab, "Yours");
  await tab.click("Run a tournament");
  await check(tab, "minutes.");
});

test("the race for third place is not called the final", () => {
  const matches = [
    { round: 2, top: 1, bottom: 2 },
    { round: 2, top: 3, bottom: 4, for_third: true },
  ];
  const bracket = { format: "bracket", last_round: 2, seeds: ["A", "B", "C", "D"], matches };
  const nameOf = (round, ...names) =>
    matchName(bracket, { round, players: names.map((name) => ({ name })) });
  assert.deepEqual(
    [nameOf(1, "B", "C"), nameOf(2, "A", "B"), nameOf(2, "C", "D")],
    ["Semi-finals", "Final", "For third"],
  );
});

test("a length that the organiser set is not rounded, and an estimate is rounded up", () => {
  assert.deepEqual(
    [0, 45, 70, 1800, 9000, 216_000].map((seconds) => length(seconds * 1000)),
    [
      "0 seconds",
      "45 seconds",
      "1 minute 10 seconds",
      "30 minutes",
      "2 hours 30 minutes",
      "2 days 12 hours",
    ],
  );
  assert.equal(roughLength(70_000), "2 minutes");
});

test("a bracket of any size has a box for each match that is raced, and none overlap", () => {
  for (let players = 2; players <= 70; players++) {
    const rounds = Math.ceil(Math.log2(players));
    const matches = [];
    for (let round = 1; round <= rounds; round++) {
      for (let index = 0; index < 2 ** (rounds - round); index++) {
        // Stepping by an odd number spreads the byes about.
        const isBye = round === 1 && (index * 5) % 2 ** (rounds - 1) < 2 ** rounds - players;
        matches.push({ match: matches.length + 1, round, state: isBye ? "bye" : "waiting" });
      }
    }
    if (rounds > 1) matches.push({ match: matches.length + 1, round: rounds, for_third: true });
    for (const twoSided of [false, true]) {
      const { boxes, rows } = layOutBracket(matches, 1, twoSided);
      assert.equal(boxes.length, rounds > 1 ? players : 1);
      for (const box of boxes) {
        const near = boxes.filter(
          ({ column, y }) => column === box.column && Math.abs(y - box.y) < 1,
        );
        assert.deepEqual(near, [box], `${players} players`);
        assert.ok(box.y >= 0.5 && box.y <= rows - 0.5);
      }
    }
  }
});

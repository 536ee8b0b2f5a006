// A two-player race as a Colyseus room, with no storage: each move is answered, and the rival sees
// it in the next patch of the state, within 50 ms. A stuck racer gets a new board. Prints its port.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const Racer = schema(
  { name: t.string(), board: t.array("uint32"), score: t.uint32(), moves: t.uint32() },
  "Racer",
);
const RaceState = schema({ racers: t.map(Racer) }, "RaceState");

const sides = [0, 1, 2, 3];
const linesOf = (cell) => sides.map((line) => sides.map((step) => cell(line, step)));
// For each direction, the cells of each line from the wall outward.
const lines = {
  left: linesOf((row, step) => 4 * row + step),
  right: linesOf((row, step) => 4 * row + 3 - step),
  up: linesOf((col, step) => 4 * step + col),
  down: linesOf((col, step) => 4 * (3 - step) + col),
};

function slide(board, dir) {
  const next = new Array(16).fill(0);
  let gained = 0;
  for (const line of lines[dir]) {
    let place = 0;
    for (const cell of line) {
      const tile = board[cell];
      if (tile === 0) continue;
      if (next[line[place]] === tile) {
        gained += next[line[place++]] = 2 * tile;
      } else {
        if (next[line[place]] !== 0) place++;
        next[line[place]] = tile;
      }
    }
  }
  return { next, gained, shifted: next.some((tile, cell) => tile !== board[cell]) };
}

function spawnOn(board) {
  const empty = [];
  for (let cell = 0; cell < 16; cell++) if (board[cell] === 0) empty.push(cell);
  const cell = empty[Math.floor(Math.random() * empty.length)];
  board[cell] = Math.random() < 0.1 ? 4 : 2;
  return { cell, value: board[cell] };
}

function newBoard() {
  const board = new Array(16).fill(0);
  spawnOn(board);
  spawnOn(board);
  return board;
}

const isStuck = (board) =>
  !board.includes(0) && !slide(board, "left").shifted && !slide(board, "up").shifted;

class Race extends Room {
  maxClients = 2;
  state = new RaceState();

  onCreate() {
    this.onMessage("move", (client, move) => this.play(client, move));
  }

  onJoin(client) {
    client.userData = newBoard();
    const racer = new Racer({ name: client.sessionId, score: 0, moves: 0 });
    racer.board.push(...client.userData);
    this.state.racers.set(client.sessionId, racer);
  }

  play(client, { dir, seq }) {
    const racer = this.state.racers.get(client.sessionId);
    const { next, gained, shifted } = slide(client.userData, dir);
    const spawn = shifted ? spawnOn(next) : null;
    const status = isStuck(next) ? "over" : "playing";
    const score = racer.score + gained;
    client.send("moved", { seq, board: next, score, spawn, status });
    if (!shifted) return;

    const board = status === "over" ? newBoard() : next;
    board.forEach((tile, cell) => {
      if (tile !== client.userData[cell]) racer.board[cell] = tile;
    });
    client.userData = board;
    racer.score = status === "over" ? 0 : score;
    racer.moves++;
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("race", Race);
await server.listen(0, "127.0.0.1");
console.log(transport.server.address().port);

// Plays room.js flat out, and prints the figures of `tilerace-load --json` that apply. Colyseus's
// own client decodes every patch and would be slower than the room, so this one reads only the
// first byte of each message.
// Usage: node racers.js PORT PID PLAYERS WARM_UP SECONDS
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { getMessageBytes, Protocol } from "@colyseus/core";
import WebSocket from "ws";

const [port, pid, players, warmUp, seconds] = process.argv.slice(2).map(Number);
const moves = ["left", "down", "right", "up"].map((dir, seq) =>
  Buffer.from(getMessageBytes.raw(Protocol.ROOM_DATA, "move", { dir, seq })),
);
let answers = 0;
let updates = 0;

// Returns the function that starts the racer.
async function join() {
  const response = await fetch(`http://127.0.0.1:${port}/matchmake/joinOrCreate/race`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: "{}",
  });
  const { processId, roomId, sessionId } = await response.json();
  const socket = new WebSocket(
    `ws://127.0.0.1:${port}/${processId}/${roomId}?sessionId=${sessionId}`,
  );
  await once(socket, "message");
  socket.send(Buffer.of(Protocol.JOIN_ROOM));

  let seq = 0;
  const move = () => socket.send(moves[seq++ % moves.length]);
  socket.on("message", (message) => {
    if (message[0] === Protocol.ROOM_STATE_PATCH) updates++;
    if (message[0] !== Protocol.ROOM_DATA) return;
    answers++;
    move();
  });
  socket.on("close", (code) => {
    throw new Error(`The room closed a connection, with code ${code}.`);
  });
  return move;
}

function mark() {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  const own = process.cpuUsage();
  return {
    at: performance.now() / 1000,
    cpu: (Number(stat[11]) + Number(stat[12])) / 100,
    ownCpu: (own.user + own.system) / 1e6,
    bytes: 1024 * readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1],
    answers,
    updates,
  };
}

const idle = mark();
const starters = [];
while (starters.length < players) starters.push(await join());
for (const start of starters) start();
await sleep(1000 * warmUp);
const first = mark();
await sleep(1000 * seconds);
const last = mark();

const change = (figure) => last[figure] - first[figure];
console.log(
  JSON.stringify({
    per_second: change("answers") / change("at"),
    updates: change("updates"),
    generator_cores: change("ownCpu") / change("at"),
    server_cores: change("cpu") / change("at"),
    server_cpu_us: (1e6 * change("cpu")) / change("answers"),
    bytes_per_client: (last.bytes - idle.bytes) / players,
  }),
);
process.exit(0);

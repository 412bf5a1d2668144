// The load generator for both sides. It reads a job from each line of its input, and answers with
// a line of JSON. A game has one connection and one move under way at a time.
const net = require("node:net");
const readline = require("node:readline");
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const { LobbyClient } = require("boardgame.io/client");
const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");
const { io } = require("socket.io-client");
const { PLAYERS, action, game } = require("./game");

const RESOLVING_MS = 50;
const PATIENCE_MS = 60_000;

let tables = []; // the peer's matches, between `seat` and `leave`

/** Plain HTTP on a kept socket. Node's own client would cost more than the peer's does. */
function post(socket, path, token, body) {
  socket.write(
    `POST ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer ${token}\r\n` +
      `Content-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
  );
  return new Promise((resolve) => {
    let received = Buffer.alloc(0);
    socket.on("data", function read(chunk) {
      received = Buffer.concat([received, chunk]);
      const start = received.indexOf("\r\n\r\n") + 4;
      const head = received.toString("latin1", 0, start);
      if (received.length !== start + Number(/content-length: (\d+)\r/i.exec(head)?.[1])) return;
      socket.off("data", read);
      resolve([Number(head.split(" ", 2)[1]), JSON.parse(received.subarray(start))]);
    });
  });
}

/** A move that follows a resolution is stale until the worker is done, and is sent again. */
async function playOurs(port, { path, moves }) {
  const socket = net.connect({ host: "127.0.0.1", port, noDelay: true, timeout: PATIENCE_MS });
  socket.on("timeout", () => socket.destroy(new Error(`${path} does not answer`)));
  for (const { token, body, followsResolution } of moves) {
    for (let waited = 0; ; waited += RESOLVING_MS) {
      if (followsResolution) await sleep(RESOLVING_MS);
      const [status, answer] = await post(socket, path, token, body);
      if (status === 200) break;
      if (status !== 409 || !followsResolution || waited > PATIENCE_MS) {
        throw new Error(`${path} answered ${status}: ${answer.detail}`);
      }
    }
  }
  socket.destroy();
}

async function seatPeers(port) {
  const server = `http://127.0.0.1:${port}`;
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch(game.name, { numPlayers: PLAYERS });
  const credentials = [];
  for (let seat = 0; seat < PLAYERS; seat++) {
    const joined = await lobby.joinMatch(game.name, matchID, { playerName: `Player ${seat}` });
    credentials.push(joined.playerCredentials);
  }
  const socket = io(`${server}/${game.name}`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", matchID, "0", credentials[0], PLAYERS);
  await once(socket, "matchData");
  return { socket, matchID, credentials };
}

async function playPeers({ socket, matchID, credentials }, moves) {
  for (let n = 0; n < moves; n++) {
    const move = action(n, credentials[n % PLAYERS]);
    socket.emit("update", move, n, matchID, move.payload.playerID);
    const [, state] = await once(socket, "update", { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (state._stateID !== n + 1) throw new Error(`${matchID} did not take move ${n}`);
  }
}

const reducer = CreateGameReducer({ game });

const jobs = {
  async ours({ ports, games }) {
    await Promise.all(games.map((game, n) => playOurs(ports[n % ports.length], game)));
  },
  async seat({ ports, games }) {
    const servers = Array.from({ length: games }, (_, n) => ports[n % ports.length]);
    tables = await Promise.all(servers.map(seatPeers));
    return tables.map(({ matchID }) => matchID);
  },
  async peers({ moves }) {
    await Promise.all(tables.map((table) => playPeers(table, moves)));
  },
  leave() {
    tables.splice(0).forEach(({ socket }) => socket.close());
  },
  reduce({ games, moves }) {
    const actions = Array.from({ length: moves }, (_, n) => action(n));
    for (let played = 0; played < games; played++) {
      let state = InitializeGame({ game, numPlayers: PLAYERS });
      for (const each of actions) state = reducer(state, each);
      if (state._stateID !== moves) throw new Error("the reducer refused a move");
    }
  },
};

async function main() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { job, ...details } = JSON.parse(line);
    const before = process.cpuUsage();
    const result = await jobs[job](details);
    const { user, system } = process.cpuUsage(before);
    console.log(JSON.stringify({ result, cpu: (user + system) / 1e6 }));
  }
}

main();

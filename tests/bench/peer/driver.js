// The load generator for both sides. It reads a job from each line of its input, and answers with
// a line of JSON. A game has one connection and one move under way at a time.
const http = require("node:http");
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

function post(agent, port, path, token, body) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  return new Promise((resolve, reject) => {
    const request = http.request({ agent, host: "127.0.0.1", port, path, method: "POST", headers });
    request.on("error", reject).on("response", (response) => {
      const chunks = [];
      response.on("data", (chunk) => chunks.push(chunk));
      response.on("end", () => resolve([response.statusCode, JSON.parse(Buffer.concat(chunks))]));
    });
    request.end(body);
  });
}

/** A move that follows a resolution is stale until the worker is done, and is sent again. */
async function playOurs(port, { path, moves }) {
  const agent = new http.Agent({ keepAlive: true });
  for (const { token, body, followsResolution } of moves) {
    for (let waited = 0; ; waited += RESOLVING_MS) {
      if (followsResolution) await sleep(RESOLVING_MS);
      const [status, answer] = await post(agent, port, path, token, body);
      if (status === 200) break;
      if (status !== 409 || !followsResolution || waited > PATIENCE_MS) {
        throw new Error(`${path} answered ${status}: ${answer.detail}`);
      }
    }
  }
  agent.destroy();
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
  async ours({ port, games }) {
    await Promise.all(games.map((script) => playOurs(port, script)));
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

// node server.js DATABASE_URL PORT
const { Server, Origins } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");
const { game } = require("./game");

const [url, port] = process.argv.slice(2);
const db = new PostgresStore(url, { logging: false });

// Its `port` goes straight to Node's `listen`, so it can name the loopback address too.
const address = { host: "127.0.0.1", port: Number(port) };
Server({ games: [game], db, origins: [Origins.LOCALHOST] }).run({ port: address });

// node server.js PORT [FOLDER]: serves one game on loopback, from memory or from FOLDER's files.
const { Server, FlatFile } = require("boardgame.io/server");

const [port, dir] = process.argv.slice(2);

// `sheets` is a real Cranium Rats position, so that as much is stored and sent as in that game.
const tale = {
  name: "tale",
  setup: (_, sheets) => ({ sheets, scores: [0, 0, 0, 0], faces: [], said: "" }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    tell({ G, playerID, random }, words) {
      G.faces = random.D6(6);
      G.scores[playerID] += G.faces.filter((face) => face <= 3).length;
      G.said = words;
    },
  },
};

Server({ games: [tale], origins: [], db: dir && new FlatFile({ dir }) }).run({
  port: { port: Number(port), host: "127.0.0.1" },
});

// The peer's game: four players lay cards on places and draw new ones. Its state is a little
// smaller than the smaller of ours, and its one move does less than most of ours.
const { INVALID_MOVE } = require("boardgame.io/core");

const PLAYERS = 4;
const HAND = 5;
const PLACES = 20;
const SUITS = ["ash", "elm", "oak", "yew"];
const CARDS = SUITS.flatMap((suit) => Array.from({ length: 18 }, (_, n) => `${suit}-${n + 1}`));

function setup({ ctx, random }) {
  const deck = random.Shuffle(CARDS);
  return {
    players: ctx.playOrder.map(() => ({ hand: deck.splice(0, HAND), score: 0 })),
    places: Array.from({ length: PLACES }, () => ({ card: null, owner: null, visits: 0 })),
    deck,
    discards: [],
  };
}

function lay({ G, playerID, random }, cardNumber, placeNumber) {
  const player = G.players[playerID];
  const place = G.places[placeNumber];
  if (!place || !player.hand[cardNumber]) return INVALID_MOVE;
  if (place.card) G.discards.push(place.card);
  [place.card] = player.hand.splice(cardNumber, 1);
  place.owner = playerID;
  player.score += ++place.visits;
  if (!G.deck.length) G.deck = random.Shuffle(G.discards.splice(0));
  player.hand.push(G.deck.pop());
}

function playerView({ G, playerID }) {
  const hidden = (player) => ({ ...player, hand: player.hand.length });
  const players = G.players.map((player, seat) => (`${seat}` === playerID ? player : hidden(player)));
  return { ...G, players, deck: G.deck.length };
}

const game = {
  name: "places",
  setup,
  moves: { lay: { move: lay, client: false } },
  turn: { minMoves: 1, maxMoves: 1 },
  playerView,
  disableUndo: true, // or it would keep, and store, further copies of the state
};

/** The action that its own client would send for a game's move number `n`. */
function action(n, credentials) {
  const playerID = `${n % PLAYERS}`;
  const args = [n % HAND, (7 * n) % PLACES];
  return { type: "MAKE_MOVE", payload: { type: "lay", args, playerID, credentials } };
}

module.exports = { PLAYERS, action, game };

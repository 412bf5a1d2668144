// Below the map: the chosen country, its orders, and the picks that make up a command.
// Which orders a country has, and how each is written, is decided by the server.

let chosen; // a country's code
let moving; // the pick of a move that waits for its target
let picks = []; // { country, target, label, command, template, burns }
let question; // what the picks answer
let focused; // the id of the button that had the focus last
let board;

document.addEventListener("focusin", ({ target }) => {
  focused = target.matches(".rat-desk button") ? target.id : undefined;
});

const byId = (id) => document.getElementById(`rat-${id}`);
const nameOf = (code) => board.countries[code].name;
const placeOf = (code) => board.data.places.find((place) => place.countries.includes(code));
const buttonsIn = (code) => placeOf(code).buttons.map((number) => byId(`order-${number}`));
const isOffered = ({ country, template }) =>
  board.task !== "order" || buttonsIn(country).some((button) => button.dataset.command === template);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A country was chosen on the map or in the search box; the sea chooses none. */
export function choose(code) {
  const canReceive = code && !board.data.barred.includes(code);
  if (moving) {
    if (!canReceive || code === moving.country) return;
    const command = moving.command.replace("{target}", code);
    add({ ...moving, command, target: code, label: `${moving.label} → ${nameOf(code)}` });
    moving = chosen = undefined;
  } else {
    chosen = code;
    if (board.task === "hide" && canReceive) toggleHideout(code);
  }
  render();
  if (chosen && board.task === "order") byId("menu").scrollIntoView({ block: "nearest" });
}

function toggleHideout(country) {
  const others = picks.filter((pick) => pick.country !== country);
  if (others.length < picks.length) picks = others;
  else if (picks.length < board.data.most) picks.push({ country, command: country, label: nameOf(country) });
}

/** In a full order, a new choice takes the place of the last. */
function add(pick) {
  const others = picks.filter(({ command }) => command !== pick.command);
  picks = [...others.slice(0, board.data.most - 1), pick];
}

function order(button) {
  const template = button.dataset.command;
  const pick = {
    template,
    country: chosen,
    command: template.replace("{country}", chosen),
    label: `${button.querySelector("b").textContent}: ${nameOf(chosen)}`,
    burns: "burns" in button.dataset,
  };
  moving = template.includes("{target}") ? pick : undefined;
  if (!moving) add(pick);
  render();
  byId(moving ? "map" : "send").scrollIntoView({ block: "nearest" });
}

function command() {
  const { verb, joint, otherwise } = board.data;
  const joined = picks.map((pick) => pick.command).join(` ${joint} `);
  return verb ? `${verb} ${joined || otherwise}` : joined;
}

function renderCountry() {
  const card = byId("country");
  card.hidden = !chosen;
  if (!chosen) return;
  const { signs, sealed } = placeOf(chosen);
  const lines = Object.entries({ ...signs, ...(sealed && { sealed: 1 }) });
  card.querySelector("h3").textContent = nameOf(chosen);
  card.querySelector("ul").replaceChildren(
    ...(lines.length ? lines : [["empty", 1]]).map(([sign, count]) => {
      const line = byId("legend").querySelector(`[data-sign=${sign}]`).cloneNode(true);
      if (count > 1) line.append(` ×${count}`);
      return line;
    }),
  );
}

/** Shows the chosen country's orders, and returns the countries that one of them would burn. */
function renderMenu() {
  if (board.task !== "order") return [];
  const offered = chosen ? buttonsIn(chosen) : [];
  for (const button of byId("menu").children) {
    const isIt = (pick) => pick?.country === chosen && pick?.template === button.dataset.command;
    button.hidden = !offered.includes(button);
    button.ariaPressed = String([moving, ...picks].some(isIt));
  }
  const raid = offered.find((button) => "burns" in button.dataset);
  if (!raid) return [];
  const { neighbours } = board.countries[chosen];
  raid.querySelector("em").textContent = `${raid.dataset.burns} ${neighbours.map(nameOf).sort().join(", ")}.`;
  return neighbours;
}

function renderPicks() {
  const list = byId("picks");
  list.replaceChildren(
    ...picks.map((pick, place) => {
      const ariaLabel = `${list.dataset.remove}: ${pick.label}`;
      const remove = element("button", { type: "button", ariaLabel }, pick.label);
      remove.onclick = () => {
        picks.splice(place, 1);
        render();
        (list.querySelector("button") ?? byId("map")).focus({ preventScroll: true });
      };
      const joint = place && board.task === "order" ? [element("i", {}, list.dataset.joint)] : [];
      return element("li", {}, ...joint, remove);
    }),
  );
  const stage = moving ? "target" : !picks.length ? "empty" : picks.length < board.data.most && "room";
  for (const hint of byId("hint").querySelectorAll("[data-when]")) hint.hidden = hint.dataset.when !== stage;
  byId("count")?.replaceChildren(`${picks.length}/${board.data.most}`);
  Object.assign(byId("send"), { value: command(), disabled: !command() });
}

function render() {
  renderCountry();
  const threatened = renderMenu();
  if (board.task) renderPicks();
  const raided = picks.filter((pick) => pick.burns).map((pick) => pick.country);
  board.layers.mark(
    {
      threatened: moving || raided.includes(chosen) ? [] : threatened,
      doomed: raided.flatMap((code) => board.countries[code].neighbours),
      picked: picks.flatMap(({ country, target }) => (target ? [country, target] : [country])),
      chosen: chosen ? [chosen] : [],
    },
    picks.filter((pick) => pick.target).map(({ country, target }) => [country, target]),
  );
}

export function mountDesk({ decision, show, ...parts }) {
  const root = document.getElementById("rat");
  const { task, order: given } = root.dataset;
  board = { ...parts, task };
  const asked = [decision, task, given].join();
  if (asked !== question) {
    if (task || picks.length) chosen = undefined; // in a replay, a country stays chosen
    [question, picks, moving] = [asked, [], undefined];
  }
  picks = picks.filter(isOffered);
  if (moving && !isOffered(moving)) moving = undefined;

  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.command) order(button);
    if (button?.id === "rat-cancel") {
      moving = undefined;
      render();
    }
    if (button?.dataset.show) {
      show(button.dataset.show);
      choose(button.dataset.show);
      byId("map").scrollIntoView({ block: "nearest" });
    }
  });
  render();
  // The page cannot give the focus back to a button that arrives hidden.
  if (focused && document.activeElement === document.body) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

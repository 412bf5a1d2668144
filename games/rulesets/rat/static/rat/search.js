// The search box. The server reads the name, as it would in a command.

const ask = async (typed) => {
  const url = document.getElementById("board").dataset.searchUrl;
  const response = await fetch(`${url}?${new URLSearchParams({ q: typed })}`);
  return (await response.json()).found;
};

let asked = { typed: "", answer: [] }; // the last question, which outlasts an update of the board
let active = 0;
let current; // the board's parts

const byId = (id) => document.getElementById(`rat-${id}`);

/** The countries for what is typed now, or null if the server cannot be reached. */
async function matches() {
  const typed = byId("search").value.trim();
  if (typed !== asked.typed) [asked, active] = [{ typed, answer: typed ? ask(typed).catch(() => null) : [] }, 0];
  const found = await asked.answer;
  if (typed !== byId("search").value.trim()) return matches();
  if (!found) asked = {}; // so that it is asked again
  return found;
}

async function render() {
  const found = await matches();
  const [box, list] = [byId("search"), byId("found")];
  const isOpen = document.activeElement === box && Boolean(box.value.trim());
  list.replaceChildren(
    ...(found ?? []).map((code, number) => {
      const option = document.createElement("li");
      option.setAttribute("role", "option");
      option.setAttribute("aria-selected", number === active);
      const textContent = current.countries[code].name;
      return Object.assign(option, { id: `rat-found-${code}`, textContent, onclick: () => take(code) });
    }),
  );
  list.hidden = !isOpen || !found?.length;
  box.setAttribute("aria-expanded", !list.hidden);
  box.setAttribute("aria-activedescendant", list.hidden ? "" : list.children[active].id);
  byId("not-found").hidden = !isOpen || found?.length !== 0;
  byId("no-search").hidden = !isOpen || Boolean(found);
}

function take(code) {
  const box = byId("search");
  box.value = "";
  render();
  if (matchMedia("(pointer: coarse)").matches) box.blur(); // or a phone's keyboard hides the orders
  current.onFound(code);
}

async function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  const found = await matches();
  if (!found?.length) return;
  active = (active + step + found.length) % found.length;
  if (step) render();
  else take(found[active]);
}

export function mountSearch(countries, onFound) {
  current = { countries, onFound };
  const box = byId("search");
  for (const kind of ["input", "focus", "blur"]) box.addEventListener(kind, render);
  box.addEventListener("keydown", onKey);
  byId("found").addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  render();
}

// The search box. It knows every name that a command may use, in either language.

const MOST = 6;

const fold = (text) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^\p{L}]+/gu, " ")
    .trim()
    .replace(/^st /, "saint ");

/** Whole names first, then names that begin so, then those with a word that does. */
function find(countries, typed) {
  const wanted = fold(typed);
  const rank = ([code, { name, spellings }]) => {
    const names = spellings.map(fold);
    return [
      names.includes(wanted),
      fold(name).startsWith(wanted),
      fold(code) === wanted,
      names.some((each) => ` ${each}`.includes(` ${wanted}`)),
    ].indexOf(true);
  };
  return (wanted ? Object.entries(countries) : [])
    .map((entry) => ({ code: entry[0], name: entry[1].name, rank: rank(entry) }))
    .filter((match) => match.rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.name.localeCompare(b.name))
    .slice(0, MOST);
}

export function mountSearch(countries, onFound) {
  const box = document.getElementById("rat-search");
  const list = document.getElementById("rat-found");
  let matches = [];
  let active = 0;

  function render(found, place = 0) {
    [matches, active] = [found, place];
    list.replaceChildren(
      ...matches.map(({ code, name }, number) => {
        const option = document.createElement("li");
        option.setAttribute("role", "option");
        option.setAttribute("aria-selected", number === active);
        return Object.assign(option, { id: `rat-found-${code}`, textContent: name, onclick: () => take(code) });
      }),
    );
    list.hidden = !matches.length;
    box.setAttribute("aria-expanded", !list.hidden);
    box.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
    const isLost = !matches.length && box.value.trim() && document.activeElement === box;
    document.getElementById("rat-not-found").hidden = !isLost;
  }

  function take(code) {
    box.value = "";
    render([]);
    if (matchMedia("(pointer: coarse)").matches) box.blur(); // or a phone's keyboard hides the orders
    onFound(code);
  }

  const search = () => render(find(countries, box.value));
  box.addEventListener("input", search);
  box.addEventListener("focus", search);
  box.addEventListener("blur", () => box.isConnected && render([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1, Enter: 0 }[event.key];
    if (step === undefined || !matches.length) return;
    event.preventDefault();
    if (event.key === "Enter") take(matches[active].code);
    else render(matches, (active + step) % matches.length);
  });
  if (document.activeElement === box) search();
}

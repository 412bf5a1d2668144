// Brings a page up to date from a newer copy of itself, and keeps what the visitor was doing.

const served = new Map(); // each live region as the server last sent it

const regions = (page) => [...page.querySelectorAll("[data-live]")];

export async function fetchPage(url, options) {
  const response = await fetch(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { page, url: response.url, ok: response.ok };
}

/** Whether a copy has the same regions, so that it can be swapped in piece by piece. */
export function fits(page) {
  const ids = (each) => regions(each).map((region) => region.id).join();
  return ids(page) === ids(document);
}

export function swap(page) {
  document.title = page.title;
  Object.assign(document.body.dataset, page.body.dataset);
  const changed = regions(page).filter((fresh) => served.get(fresh.id) !== markup(fresh));
  changed.forEach(replace);
  for (const fresh of page.querySelectorAll("form[id] [data-stamp] input")) {
    for (const old of document.getElementsByName(fresh.name)) old.value = fresh.value;
  }
  if (changed.some((region) => region.id === "board")) announceBoard();
}

function announceBoard() {
  const { playable, decision } = document.body.dataset;
  const detail = { playable: playable === "true", decision: decision ?? "" };
  const event = new CustomEvent("turnpost:board", { bubbles: true, detail });
  document.querySelector("#board:not(:empty)")?.dispatchEvent(event);
}

/** A region's HTML, less the hidden fields that differ in every copy. */
function markup(region) {
  const copy = region.cloneNode(true);
  copy.querySelectorAll("[data-stamp]").forEach((stamp) => stamp.remove());
  return copy.innerHTML;
}

function replace(fresh) {
  const region = document.getElementById(fresh.id);
  const before = [...region.querySelectorAll("[id]")].map((old) => [old, old.scrollTop]);
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  served.set(fresh.id, markup(fresh));
  region.innerHTML = fresh.innerHTML;
  for (const [old, scrolled] of before) {
    const heir = document.getElementById(old.id);
    if (!heir) continue;
    inherit(heir, old);
    if (scrolled) heir.scrollTop = scrolled;
  }
  if (focused) refocus(document.getElementById(focused.id), focused, region);
}

function inherit(heir, old) {
  if (old.matches("details")) {
    heir.open = old.open;
  } else if (old.matches("[type=checkbox], [type=radio]")) {
    if (old.checked !== old.defaultChecked && old.value === heir.value) heir.checked = old.checked;
  } else if (old.matches("select")) {
    // A choice that is gone leaves none, so that a whisper never falls back to the whole table.
    const initial = old.querySelector("[selected]") ?? old.options[0];
    if (old.value !== initial?.value) heir.value = old.value;
  } else if (old.matches("input, textarea") && old.value !== old.defaultValue) {
    heir.value = old.value;
  }
}

/** Where the focused control is gone, the keyboard goes on from its region and not from the top. */
function refocus(heir, old, region) {
  if (!heir) region.tabIndex = -1;
  (heir ?? region).focus({ preventScroll: true });
  if (heir && typeof old.selectionStart === "number") {
    heir.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

regions(document).forEach((region) => served.set(region.id, markup(region)));
document.addEventListener("DOMContentLoaded", announceBoard);

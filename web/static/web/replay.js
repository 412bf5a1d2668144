// Steps through a replay without leaving the page, so that the board keeps its zoom.

import { fetchPage, fits, swap } from "./live.js";

const KEYS = { ArrowLeft: "earlier", ArrowRight: "later" };

let steps = Promise.resolve();

/** The address is found only when its turn comes, so that quick clicks add up. */
function go(address) {
  steps = steps.then(async () => {
    const url = new URL(address(), location.href);
    const answer = await fetchPage(`${url}&step`).catch(() => null);
    if (!answer?.ok || !fits(answer.page)) return location.assign(url);
    swap(answer.page);
    history.replaceState(null, "", url);
  });
}

const follow = (id) => go(() => document.getElementById(id).href);

document.addEventListener("click", (event) => {
  const arrow = event.target.closest(".stepper a");
  if (!arrow || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  follow(arrow.id);
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "seq") return;
  const query = `?${new URLSearchParams(new FormData(target.form))}`;
  go(() => query);
});

document.addEventListener("keydown", (event) => {
  const isOurs = event.target.matches("body, .stepper a") && !event.altKey && !event.metaKey;
  if (isOurs && KEYS[event.key]) follow(KEYS[event.key]);
});

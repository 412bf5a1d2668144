// Sends a game's forms without leaving the page, and notices when the game has changed.

import { fetchPage, fits, swap } from "./live.js";

const QUICKEST_POLL = 250;
const SLOWEST_POLL = 8000;
const RECEIPT_LIFE = 5000;

const body = document.body;
const messages = document.getElementById("messages");
let requests = Promise.resolve();
let clickHasSent = false;
let pollTimer, receiptTimer;

/** One request at a time, so that an older page never lands on a newer one. */
function inTurn(request) {
  requests = requests.then(request).catch(console.warn);
  return requests;
}

function show({ page, url }) {
  if (new URL(url).pathname === location.pathname && fits(page)) swap(page);
  else location.assign(url);
}

function tell(...notes) {
  clearTimeout(receiptTimer);
  messages.classList.add("afloat");
  messages.replaceChildren(...notes);
  if (!messages.querySelector(".error")) receiptTimer = setTimeout(tell, RECEIPT_LIFE);
}

const unsent = () => document.getElementById("unsent").content.cloneNode(true);

function send(form, fields) {
  if (body.ariaBusy) return;
  body.ariaBusy = "true";
  clickHasSent = true;
  inTurn(async () => {
    try {
      const answer = await fetchPage(location.pathname, { method: "POST", body: fields });
      const notes = [...answer.page.querySelectorAll("#messages .message")];
      tell(...(answer.ok || notes.length ? notes : [unsent()]));
      if (!answer.ok) return await reload();
      clear(form, fields);
      show(answer);
    } catch {
      tell(unsent());
    } finally {
      body.ariaBusy = null;
      pollAfter(QUICKEST_POLL);
    }
  });
}

/** Only what was sent is cleared: the visitor may have gone on typing since. */
function clear(form, sent) {
  for (const field of form.querySelectorAll("[data-clear]")) {
    if (field.value === sent.get(field.name)) field.value = "";
  }
  if (form.dataset.reset !== undefined) form.reset();
  document.dispatchEvent(new CustomEvent("turnpost:sent", { detail: sent.get("command") }));
}

/** Asks often just after a change, when bots are answering, and then less and less. */
function pollAfter(delay) {
  clearTimeout(pollTimer);
  pollTimer = setTimeout(async () => {
    const before = body.dataset.revision;
    if (!document.hidden) await inTurn(refresh);
    const changed = body.dataset.revision !== before;
    pollAfter(changed ? QUICKEST_POLL : Math.min(delay * 1.5, SLOWEST_POLL));
  }, delay);
}

async function refresh() {
  const response = await fetch(body.dataset.revisionUrl, { redirect: "manual" });
  if (response.status >= 500) return;
  if (!response.ok) return location.assign(location.pathname); // no longer ours to see
  const { revision } = await response.json();
  if (String(revision) !== body.dataset.revision) await reload();
}

async function reload() {
  const answer = await fetchPage(location.pathname);
  if (answer.ok) show(answer);
}

function fill(command) {
  const box = document.getElementById("command");
  if (box) box.value = command;
  return box;
}

document.addEventListener("submit", (event) => {
  if (!event.target.querySelector("[data-stamp]")) return;
  event.preventDefault();
  send(event.target, new URLSearchParams(new FormData(event.target, event.submitter)));
});

// The second half of a double click could land on a button of the next decision.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) clickHasSent = false;
    if (!clickHasSent) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener("click", (event) => {
  const hint = event.target.closest("[data-fill]");
  if (hint) fill(hint.dataset.fill)?.focus();
});

document.addEventListener("input", () => messages.matches(".afloat") && tell());

document.addEventListener("turnpost:fill", (event) => fill(event.detail));

document.addEventListener("turnpost:send", (event) => {
  const form = document.getElementById("move");
  const fields = new URLSearchParams(new FormData(form));
  fields.set("command", event.detail);
  if (document.getElementById("command")?.value === event.detail) fill("");
  send(form, fields);
});

document.addEventListener("visibilitychange", () => pollAfter(QUICKEST_POLL));
pollAfter(QUICKEST_POLL);

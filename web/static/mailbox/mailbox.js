// The page works without this. It brings new letters in, and spares a reload or two.

const mailbox = document.getElementById("mailbox");
const letters = document.getElementById("letters");
const frame = mailbox.querySelector("iframe");
const text = mailbox.querySelector("textarea");
const { list, shown, follows } = mailbox.dataset;

const LOOK_EVERY = shown ? 1000 : 300;
let lastList;

async function look() {
  const response = await fetch(list);
  const html = await response.text();
  if (!response.ok || html === lastList) return;
  lastList = html;
  const focused = letters.querySelector(":focus")?.id;
  letters.innerHTML = html;
  document.getElementById(`letter-${shown}`)?.setAttribute("aria-current", "page");
  if (focused) document.getElementById(focused)?.focus();
  const isOvertaken = letters.firstElementChild.dataset.next !== shown;
  if (follows !== undefined && isOvertaken && !text?.value) location.replace(location.href);
}

async function keepLooking() {
  // A server that is restarting will answer the next time.
  if (!document.hidden) await look().catch(() => {});
  setTimeout(keepLooking, LOOK_EVERY);
}

function fillIn(event) {
  const link = event.target.closest("a");
  const command = link && new URL(link.href).searchParams.get("text");
  if (!command) return;
  event.preventDefault();
  text.value = command;
  text.focus({ preventScroll: true });
}

function adopt() {
  const { body } = frame.contentDocument;
  new ResizeObserver(() => (frame.style.height = `${body.scrollHeight + 1}px`)).observe(body);
  body.addEventListener("click", fillIn);
}

if (frame) {
  frame.addEventListener("load", adopt);
  const { readyState, URL: address } = frame.contentDocument;
  if (readyState === "complete" && address === frame.src) adopt();
}
text?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) text.form.requestSubmit();
});
keepLooking();

// Counts down to a deadline by the server's clock, since the visitor's may be wrong.

const UNITS = { day: 86400, hour: 3600, minute: 60 };
const LEAST_SKEW = 2000; // the Date header has whole seconds

let skew = 0;

export function setClock(response) {
  const found = Date.parse(response.headers.get("Date")) - Date.now();
  if (Math.abs(found - skew) > LEAST_SKEW) skew = found;
  tick();
}

/** "9:41" within the last hour, and before that the two largest units. */
function written(seconds) {
  if (seconds < UNITS.hour) {
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
  const [large, small] = seconds < UNITS.day ? ["hour", "minute"] : ["day", "hour"];
  const amount = (unit, span) =>
    Math.floor(span / UNITS[unit]).toLocaleString(document.documentElement.lang, { style: "unit", unit });
  return `${amount(large, seconds)} ${amount(small, seconds % UNITS[large])}`;
}

export function tick() {
  for (const timer of document.querySelectorAll("[data-deadline]")) {
    const left = Date.parse(timer.dataset.deadline) - Date.now() - skew;
    const seconds = Math.max(Math.floor(left / 1000), 0);
    timer.querySelector("b").textContent = written(seconds);
    timer.classList.toggle("urgent", seconds < UNITS.minute);
    timer.hidden = false;
  }
}

tick();
setInterval(tick, 1000);

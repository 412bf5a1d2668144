// Gives each button the command that fits what is picked on the table. The server lists the
// legal picks of each action, so a button stays off until the picks are among them.

function picked(group) {
  const chosen = document.querySelectorAll(`#c45 [name=${group}]:is(:checked, select)`);
  return [...chosen].map((input) => input.value);
}

function update() {
  for (const button of document.querySelectorAll("#c45 [data-reads]")) {
    const commands = JSON.parse(document.getElementById("c45-commands").textContent);
    const picks = button.dataset.reads.split(" ").flatMap(picked).join(" ");
    button.value = commands[button.dataset.action][picks] ?? "";
    button.disabled = !button.value;
    button.querySelector("samp").textContent = button.value;
  }
}

/** Steps through the robbery. Past its last step, the table is as it stands now. */
function attachStepper(board) {
  const caption = board.querySelector("#c45-step");
  const steps = [...board.querySelectorAll(".c45-story li")];
  let current = steps.length;

  function show(offset) {
    current = (current + offset + steps.length + 1) % (steps.length + 1);
    const step = steps[current];
    board.classList.toggle("stepping", Boolean(step));
    caption.textContent = step
      ? `${current + 1}/${steps.length}. ${step.textContent}`
      : caption.dataset.idle;
    for (const each of steps) each.ariaCurrent = each === step ? "step" : null;
    for (const seat of board.querySelectorAll(".c45-seat")) {
      seat.classList.toggle("acting", seat.dataset.seat === step?.dataset.actor);
      seat.classList.toggle("aimed-at", seat.dataset.seat === step?.dataset.target);
    }
  }

  board.querySelector("#c45-back")?.addEventListener("click", () => show(-1));
  board.querySelector("#c45-forward")?.addEventListener("click", () => show(1));
}

document.addEventListener("turnpost:board", () => {
  attachStepper(document.getElementById("c45"));
  document.getElementById("c45").addEventListener("change", ({ target }) => {
    // An arming turn is spent on a card or on a robbery, never on both.
    const other = { card: "place", place: "card" }[target.name];
    for (const input of document.querySelectorAll(`#c45 [name=${other}]`)) input.checked = false;
    update();
  });
  update();
});

// Gives each button the command that fits what is picked on the table. The server lists the
// legal picks of each action, so a button stays off until the picks are among them.

function picked(group) {
  return [...document.querySelectorAll(`#c45 [name=${group}]:checked`)].map((input) => input.value);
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

document.addEventListener("turnpost:board", () => {
  document.getElementById("c45").addEventListener("change", ({ target }) => {
    // An arming turn is spent on a card or on a robbery, never on both.
    const other = { card: "place", place: "card" }[target.name];
    for (const input of document.querySelectorAll(`#c45 [name=${other}]`)) input.checked = false;
    update();
  });
  update();
});

// Writes an offer from its amounts, within the bounds that the server gave for each partner.
// What was chosen or typed is never changed: if it no longer fits, it cannot be sent.

export function mountTrade() {
  const form = document.getElementById("rat-trade");
  if (!form) return;
  const partner = document.getElementById("rat-partner");

  function amounts(side) {
    const words = [];
    for (const input of side.querySelectorAll("input")) {
      input.max = partner.selectedOptions[0]?.dataset[input.dataset.kind] ?? "";
      if (input.valueAsNumber) words.push(input.valueAsNumber, input.dataset.word);
    }
    return words.join(" ");
  }

  function write() {
    const [gives, wants] = [...form.querySelectorAll("fieldset")].map(amounts);
    const isTooMuch = Boolean(form.querySelector("input:out-of-range"));
    document.getElementById("rat-too-much").hidden = !isTooMuch;
    document.getElementById("rat-partner-gone").hidden = partner.selectedIndex >= 0;
    Object.assign(document.getElementById("rat-offer"), {
      value: [partner.value, gives, form.dataset.joint, wants].join(" "),
      disabled: !gives || !wants || Boolean(form.querySelector(":is(input, select):invalid")),
    });
  }

  form.addEventListener("input", write);
  form.addEventListener("click", ({ target }) => {
    if (!target.dataset.step) return;
    target.parentElement.querySelector("input").stepUp(Number(target.dataset.step));
    write();
  });
  write();
}

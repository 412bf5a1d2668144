// Writes an offer from its amounts, within the bounds that the server gave for each partner.

export function mountTrade() {
  const form = document.getElementById("rat-trade");
  if (!form) return;
  const partner = document.getElementById("rat-partner");

  function amounts(side) {
    const words = [];
    for (const input of side.querySelectorAll("input")) {
      input.max = partner.selectedOptions[0].dataset[input.dataset.kind];
      if (input.validity.rangeOverflow) input.value = input.max;
      if (input.valueAsNumber) words.push(input.valueAsNumber, input.dataset.word);
    }
    return words.join(" ");
  }

  function write() {
    const [gives, wants] = [...form.querySelectorAll("fieldset")].map(amounts);
    Object.assign(document.getElementById("rat-offer"), {
      value: [partner.value, gives, form.dataset.joint, wants].join(" "),
      disabled: !gives || !wants || Boolean(form.querySelector("input:invalid")),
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

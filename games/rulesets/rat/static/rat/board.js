// The Rat's board. The page replaces its HTML at every change, so each part is mounted anew and
// keeps in its own module what must survive: the camera, the chosen country and the picks.

import { mountCamera, reveal } from "./camera.js";
import { choose, find, mountDesk } from "./desk.js";
import { mountLayers } from "./layers.js";
import { mountSearch } from "./search.js";
import { mountTrade } from "./trade.js";

let loading;

async function load(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.json();
}

document.addEventListener("turnpost:board", async () => {
  const board = document.getElementById("rat");
  const data = JSON.parse(document.getElementById("rat-data").textContent);
  mountTrade();
  let countries;
  try {
    countries = await (loading ??= load(board.dataset.countries));
  } catch {
    loading = undefined;
    document.getElementById("rat-no-map").hidden = false;
    return;
  }
  if (!board.isConnected) return; // a newer board came while the countries were loading

  const show = (code) => reveal(countries[code]);
  const layers = mountLayers(countries, data.named);
  mountDesk({ countries, data, layers, show });
  mountCamera({ onMove: layers.rescale, onChoose: (point) => choose(layers.countryAt(point)) });
  mountSearch(countries, find);
  board.dataset.ready = "";
});

// Pans and zooms the map by mouse, touch and keyboard.

const CLOSEST = 1.1; // pixels to a unit of the atlas
const REVEALING = 0.4; // close enough to tell small states apart
const STEP = 1.7;
const WHEEL_SPEED = 0.002;
const KEY_PAN = 60; // pixels
const TAP_SLOP = 6;
const GLIDE = 260; // milliseconds
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let camera; // the atlas's point in the middle, and the scale: { x, y, scale }
let map, world, moved, gliding;
const pointers = new Map();
const resizing = new ResizeObserver(() => look(camera));

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const frame = () => map.getBoundingClientRect();

function bounded({ x, y, scale }) {
  const { width, height } = frame();
  scale = clamp(scale, Math.min(width / world.width, height / world.height), CLOSEST);
  const within = (value, seen, whole) => {
    const half = Math.min(seen / scale, whole) / 2;
    return clamp(value, half, whole - half);
  };
  return { x: within(x, width, world.width), y: within(y, height, world.height), scale };
}

function look(wanted) {
  const box = frame();
  if (!box.width) return;
  camera = bounded(wanted);
  const [width, height] = [box.width / camera.scale, box.height / camera.scale];
  const [left, top] = [camera.x - width / 2, camera.y - height / 2];
  map.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  moved({ left, top, width, height, scale: camera.scale });
}

function jump(wanted) {
  cancelAnimationFrame(gliding);
  look(wanted);
}

function glide(wanted) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return jump(wanted);
  const [from, to, start] = [camera, bounded(wanted), performance.now()];
  const step = () => {
    const done = Math.min((performance.now() - start) / GLIDE, 1);
    const mix = (a, b) => a + (b - a) * done * (2 - done);
    jump({ x: mix(from.x, to.x), y: mix(from.y, to.y), scale: 1 / mix(1 / from.scale, 1 / to.scale) });
    if (done < 1) gliding = requestAnimationFrame(step);
  };
  step();
}

/** The camera after a zoom that leaves a point of the screen where it is. */
function zoomed(factor, point = middle()) {
  const { scale } = bounded({ ...camera, scale: camera.scale * factor });
  const [centre, shift] = [middle(), 1 / camera.scale - 1 / scale];
  const [dx, dy] = [point.x - centre.x, point.y - centre.y];
  return { x: camera.x + dx * shift, y: camera.y + dy * shift, scale };
}

function panned(dx, dy, { x, y, scale } = camera) {
  return { x: x + dx / scale, y: y + dy / scale, scale };
}

function middle() {
  const { left, top, width, height } = frame();
  return { x: left + width / 2, y: top + height / 2 };
}

/** The centre of the fingers on the map, and how far apart they are. */
function grip() {
  const [one, other = one] = pointers.values();
  const spread = Math.hypot(one.x - other.x, one.y - other.y);
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread };
}

function followPointers(onChoose) {
  let travelled = 0;
  let tapped;
  const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
  map.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, pointOf(event));
    map.setPointerCapture(event.pointerId);
  });
  map.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, pointOf(event));
    const after = grip();
    const [dx, dy] = [before.x - after.x, before.y - after.y];
    travelled += Math.hypot(dx, dy);
    jump(panned(dx, dy, zoomed(after.spread / before.spread || 1, before)));
  });
  map.addEventListener("pointerup", (event) => {
    tapped = pointers.delete(event.pointerId) && travelled < TAP_SLOP && pointOf(event);
  });
  // Choosing may scroll the page. Any sooner, and a finger's click would land on something else.
  map.addEventListener("click", () => tapped && onChoose(tapped));
  // Despite `touch-action`, Chromium would make a fling of a flick, and spend the next tap on it.
  map.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  map.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
}

function onWheel(event) {
  const pixels = event.deltaMode ? event.deltaY * 30 : event.deltaY;
  const wanted = zoomed(Math.exp(-pixels * WHEEL_SPEED), { x: event.clientX, y: event.clientY });
  if (wanted.scale === camera.scale) return; // at a limit, the wheel scrolls the page again
  event.preventDefault();
  jump(wanted);
}

function onKey(event, onChoose) {
  const { key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key in ARROWS) jump(panned(...ARROWS[key].map((way) => way * KEY_PAN)));
  else if (key === "+" || key === "=") glide(zoomed(STEP));
  else if (key === "-") glide(zoomed(1 / STEP));
  else if (key === "Enter" || key === " ") onChoose(middle());
  else return;
  event.preventDefault();
}

/** Brings a country to the middle, with room for its neighbours. */
export function reveal({ spot: [x, y], size }) {
  const { width, height } = frame();
  const fitting = Math.min(width, height) / (3.5 * size);
  glide({ x, y, scale: Math.min(fitting, Math.max(camera.scale, REVEALING)) });
}

export function mountCamera({ onMove, onChoose }) {
  map = document.getElementById("rat-map");
  world = { width: Number(map.dataset.width), height: Number(map.dataset.height) };
  moved = onMove;
  pointers.clear();
  followPointers(onChoose);
  map.addEventListener("wheel", onWheel, { passive: false });
  map.addEventListener("keydown", (event) => onKey(event, onChoose));
  const bind = (id, wanted) => (document.getElementById(id).onclick = () => glide(wanted()));
  bind("rat-zoom-in", () => zoomed(STEP));
  bind("rat-zoom-out", () => zoomed(1 / STEP));
  bind("rat-whole", () => ({ ...camera, scale: 0 }));

  // A tall frame, as on a phone, starts filled with the middle of the world.
  const { width, height } = frame();
  const scale = height > 0.7 * width ? height / world.height : 0;
  look(camera ?? { x: world.width * 0.53, y: world.height / 2, scale });
  resizing.disconnect();
  resizing.observe(map);
}

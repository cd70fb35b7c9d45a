// What the suite's pages share: seeded variation, and a little DOM.
let randomState = EPISODE.seed;

// A number from min to max, both included.
function between(min, max) {
  randomState = (randomState + 0x9e3779b9) | 0;
  let mixed = Math.imul(randomState ^ (randomState >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return min + (((mixed ^ (mixed >>> 16)) >>> 0) % (max - min + 1));
}

const pick = (items) => items[between(0, items.length - 1)];

function sample(items, count = items.length) {
  const left = [...items];
  return Array.from({ length: count }, () => left.splice(between(0, left.length - 1), 1)[0]);
}

const people = ["Ada", "Bruno", "Chloe", "Dev", "Elif", "Femi", "Greta", "Hugo"];
const goods = ["Kettle", "Desk lamp", "Backpack", "Toaster", "Umbrella", "Notebook", "Teapot", "Doormat"];

const $ = (selector) => document.querySelector(selector);

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function addChoice(parent, label, properties) {
  const row = add(add(parent, "p"), "label");
  const input = add(row, "input", properties);
  row.append(` ${label}`);
  return input;
}

function judge(right) {
  episode.finish(right ? 1 : -1);
  add(document.body, "p", { textContent: "Done." });
}

function onSubmit(selector, handle) {
  $(selector).onsubmit = (event) => {
    event.preventDefault();
    handle(Object.fromEntries([...new FormData(event.target)].map(([name, value]) => [name, value.trim()])));
  };
}

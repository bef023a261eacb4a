// A corpus's text enters the page only as text nodes, never as markup.
"use strict";

// One for each compared class, as in the figures.
const SHAPES = [
  "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
  "M0-10 10 8H-10z",
  "M-3-10h6v7h7v6h-7v7h-6v-7h-7v-6h7z",
  "M-7-7h14v14h-14z",
  "M0-10 10 0 0 10-10 0z",
  "M0 10 10-8H-10z",
  "M-10 0 8-10v20z",
];
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function setUpMap(figure) {
  const maps = JSON.parse(figure.querySelector("script").textContent);
  const [context, noun] = all("select", figure);
  const classes = all("[name=class]", figure);
  const plot = figure.querySelector(".plot");
  const ring = plot.querySelector("circle");
  const reading = figure.querySelector(".reading");
  const hint = reading.textContent;
  let shown, chosen;

  function mark([x, y, kind], style) {
    const path = document.createElementNS(plot.namespaceURI, "path");
    path.setAttribute("d", SHAPES[kind]);
    path.setAttribute("transform", `translate(${x} ${y})`);
    path.setAttribute("class", style ?? `class-${kind}`);
    return path;
  }

  function draw() {
    const { points, perplexity } = maps[context.selectedIndex];
    const wanted = ([, , kind, own]) => classes[kind].checked && ["", own].includes(noun.value);
    shown = points.filter(wanted);
    plot.firstChild.replaceChildren(
      ...points.filter((point) => !wanted(point)).map((point) => mark(point, "left-out")),
      ...shown.map((point) => mark(point)),
    );
    figure.querySelector(".shown").textContent =
      `${shown.length} of ${points.length} points, perplexity ${perplexity}`;
    chosen = -1;
    ring.setAttribute("visibility", "hidden");
    reading.textContent = hint;
  }

  function choose(place) {
    if (!shown[place] || place === chosen) return;
    chosen = place;
    const [x, y, kind, own, number, left, form, right, source] = shown[place];
    ring.setAttribute("transform", `translate(${x} ${y})`);
    ring.setAttribute("visibility", "visible");
    const label = `: ${classes[kind].parentNode.textContent}, ${number}`;
    reading.replaceChildren(element("p", { className: "finding" }, element("i", {}, own), label));
    if (form === undefined) return;
    reading.append(
      element("p", { lang: "de" }, left, element("mark", {}, form), right),
      element("p", { className: "small" }, `Document: ${source}`),
    );
  }

  // The nearest point within reach, since a finger would miss the point itself.
  function point(event) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM().inverse());
    const distances = shown.map(([x, y]) => Math.hypot(x - at.x, y - at.y));
    const nearest = Math.min(...distances);
    if (nearest < (event.pointerType === "mouse" ? 20 : 60)) choose(distances.indexOf(nearest));
  }

  plot.addEventListener("pointermove", point);
  plot.addEventListener("pointerdown", point);
  plot.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    choose(chosen < 0 ? 0 : (chosen + STEPS[event.key] + shown.length) % shown.length);
  });
  figure.addEventListener("change", draw);
  all(".key path", figure).forEach((path, kind) => path.setAttribute("d", SHAPES[kind]));
  draw();
}

function setUpNeighbours(target) {
  const followed = target.querySelector(".followed");
  const buttons = all("button", target);

  function choose(button) {
    const { period } = button.dataset;
    const word = button.closest("td") && button.textContent;
    for (const each of buttons) {
      const isWord = each.closest("td");
      each.classList.toggle("same", Boolean(isWord) && each.textContent === word);
      each.classList.toggle("chosen", isWord ? each === button : each.dataset.period === period);
    }
    const { lists } = button.closest("[data-lists]").dataset;
    const panels = all(".period", target);
    for (const each of panels) each.hidden = each.dataset.period !== period || each.dataset.of !== lists;
    followed.replaceChildren();
    if (!word) return;
    const others = all(".same:not(.chosen)", button.closest("table"));
    const ranks = others.map((each) => `${each.dataset.period} (rank ${each.closest("tr").rowIndex})`).sort();
    const elsewhere = ranks.length ? `Also a neighbour in ${ranks.join(", ")}.` : "A neighbour in no other period.";
    const lines = all("template").find(({ dataset }) => dataset.period === period && dataset.word === word);
    followed.append(
      element("h4", {}, element("i", {}, word), ` in ${period}: ${button.title}`),
      element("p", { className: "small" }, elsewhere),
      lines?.content.cloneNode(true) ?? "",
    );
    const { without } = panels.find((each) => !each.hidden).dataset;
    for (const line of all("tr", followed)) if (line.dataset.source === without) line.remove();
  }

  function showLists(name) {
    for (const each of all("[data-lists]", target)) each.hidden = each.dataset.lists !== name;
    const headings = all("[data-lists]:not([hidden]) th button", target);
    const first = target.querySelector("[data-lists]:not([hidden]) td button")?.dataset.period;
    choose(
      headings.find((each) => each.matches(".chosen")) ??
        headings.find((each) => each.dataset.period === first) ??
        headings[0],
    );
  }

  for (const button of buttons) button.addEventListener("click", () => choose(button));
  target.addEventListener("change", (event) => showLists(event.target.value));
  showLists("neighbours");
}

document.body.classList.add("scripted");
all(".map").forEach(setUpMap);
all(".neighbours").forEach(setUpNeighbours);
document.getElementById("copy").addEventListener("click", ({ target }) => {
  getSelection().selectAllChildren(document.getElementById("methods-text"));
  // Unlike navigator.clipboard, this needs no permission in a page that is opened from a file.
  target.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
});

// Behaviour that markup asks for with data attributes: the content security policy allows no
// inline script or style.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

on("click", "[data-switches-theme]", () => {
  const root = document.documentElement.dataset;
  root.bsTheme = root.bsTheme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.bsTheme);
  document.dispatchEvent(new Event("themechange"));
});

function setOpen(button, open) {
  const panel = document.getElementById(button.dataset.toggles);
  panel.classList.toggle("is-open", open);
  button.setAttribute("aria-expanded", open);
  (open ? panel.querySelector("a") : button).focus();
}

function closeMenus(except) {
  for (const menu of all("details.menu[open]")) menu.open = menu.contains(except);
  for (const button of all("[data-toggles][aria-expanded=true]")) {
    if (!document.getElementById(button.dataset.toggles).contains(except)) setOpen(button, false);
  }
}

document.addEventListener("click", (event) => closeMenus(event.target));
on("click", "[data-toggles]", (button) => setOpen(button, true));

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus(null);
  if (event.key === "/" && !event.target.closest("input, textarea, select")) {
    event.preventDefault();
    document.getElementById("search")?.focus();
  }
});

on("click", "[data-copies]", async (button) => {
  const input = document.getElementById(button.dataset.copies);
  input.select();
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(input.value);
  button.textContent = "Copied";
});

function showSelection() {
  const count = all("[name=selected]:checked").length;
  for (const button of all("[data-needs-selection]")) button.disabled = !count;
  for (const label of all("[data-selection-count]")) label.textContent = `${count} selected`;
}

on("change", "[data-select-all]", (box) => {
  for (const row of all("[name=selected]")) row.checked = box.checked;
});
on("change", "[data-select-all], [name=selected]", showSelection);
on("change", "[data-submits]", (input) => input.form.requestSubmit());

// A second click while the first is on its way must not act twice. The form is freed after a
// while, because an answer that is a download leaves the page in place.
on("submit", "form[method=post]", (form, event) => {
  if (event.submitter?.matches("[data-downloads], [formtarget]")) return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), 10_000);
});

addEventListener("pageshow", () => {
  for (const form of all("form[aria-busy]")) form.ariaBusy = null;
  showSelection();
});

// A card or a heading says once who may use its locked buttons: after the first row of them.
function sayNeedsOnce() {
  const row = (label) => label.parentElement.parentElement;
  const group = (label) => label.closest(".card, .shell-heading") ?? row(label);
  const said = [];
  for (const label of all(".action-denied small")) {
    const place = said.findIndex((it) => group(it) === group(label) && it.textContent === label.textContent);
    if (place < 0) said.push(label);
    else if (row(said[place]) === row(label)) said.splice(place, 1, label);
  }
  for (const label of all(".action-denied small")) label.classList.toggle("visually-hidden", !said.includes(label));
}
sayNeedsOnce();

// Figures differ in their number of decimals. Blank space lines up their points.
function alignPoints(body) {
  const columns = [];
  for (const cell of all("td.figure-cell", body)) {
    const figure = cell.textContent.trim().match(/^[-+]?[\d,]+(\.\d+)?$/);
    if (!figure) continue;
    // A point is half as wide as a digit.
    (columns[cell.cellIndex] ??= []).push({ cell, digits: figure[1] ? figure[1].length - 0.5 : 0 });
  }
  columns.forEach((figures) => {
    const most = Math.max(...figures.map(({ digits }) => digits));
    for (const { cell, digits } of figures) cell.style.setProperty("--blank", `${most - digits}ch`);
  });
}

function showFigures() {
  const exact = localStorage.getItem("figures") === "exact";
  for (const box of all("[data-shows-exact]")) box.checked = exact;
  for (const figure of all(".rounded-figure")) {
    figure.dataset.rounded ??= figure.textContent;
    figure.textContent = exact ? figure.dataset.exact : figure.dataset.rounded;
  }
  all("tbody").forEach(alignPoints);
}
showFigures();

on("change", "[data-shows-exact]", (box) => {
  localStorage.setItem("figures", box.checked ? "exact" : "rounded");
  showFigures();
});

// A browser shows a title only under a mouse, so a term that is tapped or tabbed to shows its own.
const termHelp = Object.assign(document.createElement("div"), { className: "term-help", role: "tooltip" });
on("focusin", ".term", (term) => {
  termHelp.textContent = term.title;
  termHelp.style.left = 0;
  document.body.append(termHelp);
  const { left, bottom } = term.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - termHelp.offsetWidth - 8;
  termHelp.style.left = `${scrollX + Math.max(8, Math.min(left, rightmost))}px`;
  termHelp.style.top = `${scrollY + bottom + 6}px`;
});
on("focusout", ".term", () => termHelp.remove());
on("keydown", ".term", (_, event) => event.key === "Escape" && termHelp.remove());

// Percentages of the parent, for bars and timelines.
htmx.onLoad((root) => {
  for (const element of all("[data-width]", root)) element.style.width = `${element.dataset.width}%`;
  for (const element of all("[data-left]", root)) element.style.left = `${element.dataset.left}%`;
});

document.querySelector("[data-form-errors], [aria-invalid=true], [data-consequences]")?.focus();

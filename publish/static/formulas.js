// Sphinx leaves each formula as TeX, between \( and \) or \[ and \].
const here = (file) => new URL(`katex/${file}`, import.meta.url);
const add = (tag, properties) =>
  document.head.append(Object.assign(document.createElement(tag), properties));

function draw() {
  for (const formula of document.querySelectorAll(".math")) {
    const displayMode = formula.tagName === "DIV";
    globalThis.katex.render(formula.textContent.trim().slice(2, -2), formula, { displayMode });
  }
}
add("link", { rel: "stylesheet", href: here("katex.min.css") });
add("script", { src: here("katex.min.js"), onload: draw });

// The first page shares its choice of theme with the lessons' pages.
const page = document.documentElement;
page.dataset.theme = localStorage.getItem("theme") ?? "auto";

addEventListener("DOMContentLoaded", () => {
  document.getElementById("theme").onclick = () => {
    const auto = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const now = page.dataset.theme === "auto" ? auto : page.dataset.theme;
    page.dataset.theme = now === "dark" ? "light" : "dark";
    localStorage.setItem("theme", page.dataset.theme);
  };
  document.getElementById("copy").onclick = async ({ target }) => {
    await navigator.clipboard.writeText(document.querySelector("pre").textContent);
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = "Copy"), 2000);
  };
});

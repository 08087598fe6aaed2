// Runs the course's own checker in Pyodide, away from the page.
import { loadPyodide } from "../python/pyodide.mjs";

const ready = (async () => {
  const fetched = ["numpy.zip", "checker.zip"].map(async (name) => {
    const response = await fetch(new URL(`../python/${name}`, import.meta.url));
    return response.arrayBuffer();
  });
  const python = await loadPyodide();
  for (const zip of await Promise.all(fetched)) python.unpackArchive(zip, "zip");
  return python.pyimport("checker").check;
})();

self.onmessage = async ({ data }) => {
  try {
    const check = await ready;
    postMessage({ running: true });
    postMessage({ html: check(data.code, data.checks) });
  } catch (error) {
    postMessage({ error: `${error.message}`.trim().split("\n").at(-1) });
  }
};

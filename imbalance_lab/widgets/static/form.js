// Keeps keys within the upload form's fields, since JupyterLab would take "m" for a
// command. Only Ctrl+S goes through, so that the notebook can still be saved.

function mark({ target, key, ctrlKey, metaKey }) {
  if (!target.closest?.(".il-form")) return;
  const isSave = (ctrlKey || metaKey) && key.toLowerCase() === "s";
  target.toggleAttribute("data-lm-suppress-shortcuts", !isSave);
}

export default { initialize: () => window.addEventListener("keydown", mark, true), render() {} };

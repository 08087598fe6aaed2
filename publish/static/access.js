// What the theme leaves out for people with a keyboard or a screen reader.
for (const caption of document.querySelectorAll(".caption")) caption.ariaLevel = 2;
for (const wide of document.querySelectorAll(".highlight pre, .table-wrapper, div.math")) {
  wide.tabIndex = 0;
}

// Each still becomes its live widget when the reader comes near it.
import { playRecording } from "./recorded.js";

const near = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      near.unobserve(target);
      playRecording(target, target.dataset.recording).catch(() =>
        target.append("The controls did not load. Open this page through a web server, or reload."),
      );
    }
  },
  { rootMargin: "600px" },
);
for (const root of document.querySelectorAll("[data-recording]")) near.observe(root);

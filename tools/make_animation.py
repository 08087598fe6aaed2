"""Remake docs/widget.gif, by moving the slider on the built site's first page."""

import io
from pathlib import Path

from PIL import Image

from tools import browser

ROOT = Path(__file__).resolve().parents[1]
LAST_WORDS = "much the same"  # The animation ends where the picture makes its point.


def main() -> None:
    pictures: list[Image.Image] = []
    with browser.file_server(ROOT / "_site") as address, browser.chromium() as page:
        page.goto(address)
        widget, slider = page.locator(".il-player"), page.get_by_role("slider")
        while not pictures or LAST_WORDS not in widget.inner_text():
            slider.fill(str(len(pictures)))
            page.locator('.il-player[aria-busy="false"]').wait_for()
            shot = widget.screenshot(animations="disabled")
            pictures.append(Image.open(io.BytesIO(shot)).convert("RGB"))
    times = [1500, *[220] * (len(pictures) - 2), 3500]
    how = {"append_images": pictures[1:], "duration": times, "loop": 0}
    pictures[0].save(ROOT / "docs" / "widget.gif", "gif", save_all=True, **how)


if __name__ == "__main__":
    main()

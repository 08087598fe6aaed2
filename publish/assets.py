"""Other people's files that the pages need. They are pinned, and fetched once."""

import base64
import hashlib
import io
import os
import shutil
import tarfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "_build"
NPM = os.environ.get("NPM_CONFIG_REGISTRY", "https://registry.npmjs.org").rstrip("/")
# Each npm package's version, and its SHA-512 as the registry gives it.
PINS = {
    "reveal.js": (
        "6.0.2",
        "JYIg5D9aoxoaLeb84O+OvAwsKWdIavVgEDScxtYEXFCT6t6TQrhNtSgogcjdCpdLsWglhJn3zyE3fUOwiH5KEg==",
    ),
}


def npm(name: str) -> Path:
    """The folder of an unpacked package."""
    version, digest = PINS[name]
    folder = BUILD / "assets" / f"{name}-{version}"
    if not folder.exists():
        url = f"{NPM}/{name}/-/{name}-{version}.tgz"
        try:
            with urllib.request.urlopen(url, timeout=120) as response:
                packed = response.read()
        except OSError as error:
            raise SystemExit(f"The first build must fetch {url}: {error}") from None
        if base64.b64encode(hashlib.sha512(packed).digest()).decode() != digest:
            raise SystemExit(f"{url} is not the file that was pinned.")
        aside = folder.with_name(f"{folder.name}.part")
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(aside, filter="data")
        (aside / "package").rename(folder)
        aside.rmdir()
    return folder


def copy(name: str, files: list[str], to: Path) -> None:
    """Put some of a package's files into one folder."""
    to.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(npm(name) / file, to / Path(file).name)

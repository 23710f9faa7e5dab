#!/usr/bin/env python3
"""Builds the reference as docs.rs does, and checks what its readers meet."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parent.parent

# Words of CuTe C++, the CuTe DSL and PTX that name no item of ours.
ALIASES = """
    make_tensor make_identity_tensor make_gmem_ptr group_modes print_tensor
    get_slice print_layout row_major permute
    ldmatrix stmatrix cp.async mma.sync wgmma mbarrier setmaxnreg SM90_TMA_LOAD make_gmma_desc
"""


def build() -> Path:
    """Gives the folder of the crate's pages."""
    metadata = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    target = json.loads(subprocess.check_output(metadata, cwd=ROOT))["target_directory"]
    docs = Path(target, "doc")
    # rustdoc leaves the pages of items that are gone.
    shutil.rmtree(docs, ignore_errors=True)
    with tempfile.TemporaryDirectory() as folder:
        # Badges are unstable. Set for cargo, the variable would rebuild the dependencies.
        rustdoc = Path(folder, "rustdoc")
        rustdoc.write_text('#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n')
        rustdoc.chmod(0o755)
        flags = {"RUSTDOC": str(rustdoc), "RUSTDOCFLAGS": "--cfg docsrs -D warnings"}
        command = ["cargo", "doc", "--no-deps", "-p", "layout-dsl", "--all-features"]
        subprocess.run(command, cwd=ROOT, env=os.environ | flags, check=True)
    return docs / "layout_dsl"


@cache
def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def ours(page: Path) -> str:
    """A page's body, up to the implementations that other crates wrote."""
    return re.split(
        'id="(?:synthetic-implementations|blanket-implementations|deref-methods)',
        read(page).split("<main>")[-1],
    )[0]


def strays(pages: Path) -> Iterator[str]:
    """Search finds every item that has a page."""
    if (pages / "typenum").exists():
        yield "typenum has pages here; link to it instead"
    if markers := [page.name for page in pages.glob("op/struct.*")]:
        yield f"search finds {len(markers)} markers of `op`, such as {markers[0]}"


def badges(pages: Path) -> Iterator[str]:
    manifest = read(ROOT / "Cargo.toml").split("[features]")[1].split("\n[")[0]
    features = set(re.findall(r"^(\w+) =", manifest, re.MULTILINE))
    shown = {
        feature: page
        for page in pages.rglob("*.html")
        for badge in re.findall(r'stab portability".*?</(?:div|span)>', ours(page))
        for feature in re.findall(r"<code>(.*?)</code>", badge)
    }
    if "nvptx" not in shown:
        yield "`nvptx` has no badge"
    for feature in shown.keys() - features:
        yield f"{shown[feature]} has a badge for `{feature}`, which is not a feature"


def is_searchable(pages: Path, word: str) -> bool:
    """The index has each name after its length, in hexadecimal from `@`, or from a backtick for the last digit."""
    high, low = divmod(len(word), 16)
    entry = (chr(ord("@") + high) if high else "") + chr(ord("`") + low) + word
    return any(entry in read(part) for part in pages.parent.glob("search.index/name/*"))


def aliases(pages: Path) -> Iterator[str]:
    for word in ALIASES.split():
        if not is_searchable(pages, word):
            yield f"search does not find `{word}`"


def tensor(pages: Path) -> Iterator[str]:
    page = read(pages / "tensor/struct.Tensor.html")
    own = page.split('id="trait-implementations"')[0]
    methods = re.findall(r'id="method\.(\w+)"', own)
    if methods[0] != "new":
        yield f"`Tensor` opens on `{methods[0]}`, not on its constructors"
    source = "".join(map(read, ROOT.glob("layout-core/src/tensor/*.rs")))
    # A twin is a function, or a word in a row of the macros that write them.
    rows = re.findall(
        r"^ +(?:pub (?:unsafe )?fn \w+|(?!fn )\w+ try_[\w ]+)", source, re.MULTILINE
    )
    for twin in re.findall(r"\b(?:try_\w+|\w+_unchecked)", " ".join(rows)):
        if twin in methods:
            yield f"`Tensor::{twin}` has an entry of its own"
        elif f"{twin}</code>" not in own or not is_searchable(pages, twin):
            yield f"`Tensor::{twin}` needs a mention and an alias on its twin"


def guide(pages: Path) -> Iterator[str]:
    contents = read(pages / "guide/index.html").split("<ol>")[1].split("</ol>")[0]
    listed = re.findall(r'<li><a href="(\w+)/index', contents)
    manual = [page.stem.replace("-", "_") for page in ROOT.glob("docs/*.md")]
    if sorted(listed) != sorted(manual):
        yield f"the guide lists {listed}, and the manual has {manual}"
        return
    for name, following in pairwise(listed):
        if f'<p>Next: <a href="../{following}/' not in read(
            pages / f"guide/{name}/index.html"
        ):
            yield f"`guide::{name}` does not lead on to `{following}`"


def links(pages: Path) -> Iterator[str]:
    """rustdoc does not report a link to a hidden method, or a Markdown link to a file."""
    for page in pages.rglob("*.html"):
        prose = re.findall(r"<(?:p|td|li)>.*?</(?:p|td|li)>", ours(page), re.DOTALL)
        for link in set(re.findall(r'(?:href|src)="([^":]+)"', "".join(prose))):
            file, _, anchor = link.partition("#")
            target = (page.parent / unquote(file)).resolve() if file else page
            if not target.is_file() or (
                anchor and f'id="{anchor}"' not in read(target)
            ):
                yield f"{page.relative_to(pages)} has a dead link to {link}"


def main() -> int:
    pages = build()
    checks = [strays, badges, aliases, tensor, guide, links]
    faults = [fault for check in checks for fault in check(pages)]
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

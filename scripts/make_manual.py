#!/usr/bin/env python3
"""Write the README and docs/ as pages of the site, into the folder given. It needs pulldown-cmark."""

import html
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Manglescope's manual</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="manual.css">
<nav><a href="../">The playground</a> <a href="index.html#documentation">Contents</a></nav>
<main>
{body}</main>
"""


def with_id(heading: re.Match[str]) -> str:
    """Give a heading the id that it has on GitHub, since the pages link to those."""
    words = html.unescape(re.sub(r"<.*?>", "", heading[2])).lower()
    name = re.sub(r"[^\w -]", "", words).replace(" ", "-")
    return f'<{heading[1]} id="{name}">{heading[2]}</{heading[1]}>'


def page(markdown: str) -> str:
    command = ["pulldown-cmark", "--enable-tables"]
    body = subprocess.check_output(command, input=markdown, encoding="utf-8")
    body = re.sub(r"<(h[23])>(.*?)</\1>", with_id, body)
    body = re.sub(r'(href|src)="docs/', r'\1="', body)
    body = re.sub(r'href="([\w-]+)\.md', r'href="\1.html', body)
    # These scroll sideways on a phone, and so need the keyboard's focus.
    body = re.sub(r"<(pre|table)>", r'<\1 tabindex="0">', body)
    return PAGE.format(title=html.escape(markdown.splitlines()[0].lstrip("# ")), body=body)


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for source in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        name = "index" if source.stem == "README" else source.stem
        (folder / f"{name}.html").write_text(page(source.read_text("utf-8")), "utf-8")
    for file in [*ROOT.glob("LICENSE-*"), *ROOT.glob("docs/*.png")]:
        shutil.copy(file, folder)
    styles = [(ROOT / "styles" / name).read_bytes() for name in ("tokens.css", "manual.css")]
    (folder / "manual.css").write_bytes(b"".join(styles))


if __name__ == "__main__":
    main()

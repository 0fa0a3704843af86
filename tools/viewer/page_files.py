"""The page's own files, and all of them as one file of HTML that plays a match offline."""

import base64
import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from zlib_ng import gzip_ng

MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}

_STYLE_LINK = '<link rel="stylesheet" href="style.css">'
_SCRIPT = '<script type="module" src="main.js"></script>'
_IMPORT = re.compile(r'from "\./(\w+\.js)"')


def page_files() -> dict[str, str]:
    files = (Path(__file__).parent / "page").iterdir()
    return {file.name: file.read_text(encoding="utf-8") for file in files if file.suffix[1:] in MEDIA_TYPES}


def single_file(packets: Iterable[bytes]) -> str:
    """Return the page and its packets as one HTML file. The packets are in base 64, so none can be taken for markup."""
    files = page_files()
    # A module at a data: address has no neighbours, so the modules find each other through an import map.
    modules = {name: _IMPORT.sub(r'from "\1"', text).encode() for name, text in files.items() if name.endswith(".js")}
    imports = json.dumps(
        {"imports": {name: f"data:text/javascript;base64,{_base64(code)}" for name, code in modules.items()}}
    )
    start, style = 'import "main.js";', files["style.css"]
    policy = f"default-src 'none'; img-src data:; connect-src data:; style-src {_hash(style)}; "
    policy += f"script-src data: {_hash(imports)} {_hash(start)}"
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<style>{style}</style>'
    feed = _base64(gzip_ng.compress(b"".join(packets), 3, mtime=0))
    scripts = f'<script id="feed" type="application/gzip">{feed}</script>\n'
    scripts += f'<script type="importmap">{imports}</script>\n<script type="module">{start}</script>'
    return files["index.html"].replace(_STYLE_LINK, head).replace(_SCRIPT, scripts)


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _hash(text: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(text.encode()).digest())}'"

"""Running the viewer, and looking at its page."""

import contextlib
import re
import signal
import subprocess

from support import PATIENCE, TOUCHLINE, wait_until

from touchline.tools.cli.replay import replay

COMPILING = 300  # seconds
MARKUP = "</script><img/src=x/onerror=document.title=1>"


def address_in(path):
    return wait_until(lambda: re.search(r"Viewer: (\S+)\n", path.read_text()), COMPILING)[1]


@contextlib.contextmanager
def viewing(folder, *arguments, **streams):
    """Runs a command that serves the page, and gives its address and the process."""
    errors = folder / "viewer.err"
    with errors.open("w") as output:
        process = subprocess.Popen([*TOUCHLINE, *map(str, arguments)], cwd=folder, stderr=output, **streams)
    with process:
        try:
            wait_until(lambda: process.poll() is not None or "Viewer: " in errors.read_text(), COMPILING)
            assert "Viewer: " in errors.read_text(), errors.read_text()
            yield address_in(errors), process
            process.send_signal(signal.SIGINT)
            process.wait(PATIENCE)
        finally:
            process.kill()
    assert "Traceback" not in errors.read_text(), errors.read_text()


def load(page, address):
    page.goto(address)
    page.wait_for_selector("body[data-feed=ended]", timeout=COMPILING * 1000)


def exported(log, folder, **options):
    """The address of a log's page as one file, which opens far sooner than a server starts."""
    replay(log, export=folder / "match.html", force=True, **options)
    return (folder / "match.html").as_uri()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def settle(page):
    """Waits until pending changes have been drawn."""
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def picture(page):
    settle(page)
    return page.locator("#field").evaluate("(canvas) => canvas.toDataURL()")


def on_pitch(page, x, y):
    """Where a point of the soccer pitch is in the window, while the whole pitch is in view."""
    box = page.locator("#field").bounding_box()
    scale = min(box["width"] / 114, (box["height"] - 36) / 74)
    return box["x"] + box["width"] / 2 + x * scale, box["y"] + (box["height"] + 36) / 2 + y * scale


def colour_at(page, x, y):
    settle(page)
    box, (left, top) = page.locator("#field").bounding_box(), on_pitch(page, x, y)
    read = "(canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data.slice(0, 3)]"
    return page.locator("#field").evaluate(read, [left - box["x"], top - box["y"]])

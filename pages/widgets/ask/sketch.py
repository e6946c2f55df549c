"""A chart the size of a few words. It is a plain image, so no chart library has to load."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

WIDTH, HEIGHT, EDGE = 168, 48, 3
USUAL, MARKED = "#1f9486", "#e69f00"


def sketch(points: Sequence[tuple[str, float]], is_line: bool, marked: range) -> str:
    """It starts from zero, so a small move looks small. `marked` points are picked out."""
    if not points:
        return ""
    values = [value for _, value in points]
    low, high = min(0, *values), max(0, *values)
    step = (WIDTH - 2 * EDGE) / len(values)

    def y(value: float) -> float:
        return round(HEIGHT - EDGE - (value - low) / (high - low or 1) * (HEIGHT - 2 * EDGE), 1)

    def line(places: range, colour: str) -> str:
        path = " ".join(f"{EDGE + step * (n + 0.5):.1f},{y(values[n])}" for n in places)
        return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'

    shapes = [f'<path d="M0 {y(0)}H{WIDTH}" stroke="#8886"/>']
    if is_line:
        shapes.append(line(range(len(values)), USUAL))
        if marked:
            shapes.append(line(range(max(marked.start - 1, 0), marked.stop), MARKED))
    for n, value in enumerate([] if is_line else values):
        top, height = min(y(0), y(value)), max(abs(y(value) - y(0)), 1)
        shapes.append(
            f'<rect x="{EDGE + step * n:.1f}" y="{top}" width="{step * 0.8:.1f}" '
            f'height="{height:.1f}" fill="{MARKED if n in marked else USUAL}"/>'
        )
    size = f'width="{WIDTH}" height="{HEIGHT}"'
    image = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(shapes)}</svg>'
    labels = [label for label, _ in points if label]
    named = escape(" – ".join(labels[:1] + labels[-1:]) if is_line else ", ".join(labels))
    source = f"data:image/svg+xml;base64,{b64encode(image.encode()).decode()}"
    return f'<img src="{source}" {size} alt="{named}" title="{named}">'

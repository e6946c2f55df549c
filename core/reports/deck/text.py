"""Text on a slide, at a size that fits. PowerPoint shrinks text only once someone edits it."""

from collections.abc import Sequence
from typing import Any

from pptx.enum.text import MSO_ANCHOR
from pptx.util import Pt

from core.present.wrapping import wrap_text
from core.reports.deck.theme import Box
from schemas.message import Language

LETTER, LINE = 0.56, 1.25  # of a font's size: a Latin letter's width in a wide font, and a line
INSET = Pt(7.2)


def letters_across(width: int, size: float) -> int:
    return max(2, int((width - 2 * INSET) / Pt(size * LETTER)))


def height_of(lines: Sequence[str], width: int, size: float) -> int:
    count = sum(len(wrap_text(line, letters_across(width, size))) for line in lines)
    return int(Pt(count * size * LINE) + INSET) if lines else 0


def fitted(lines: Sequence[str], box: Box, largest: int, least: int) -> tuple[list[str], int]:
    """Where the least size is too large, the end is cut off. The slide's notes have it all."""
    sizes = range(largest, least - 1, -1)
    size = next((s for s in sizes if height_of(lines, box.width, s) <= box.height), least)
    kept = list(lines)
    while height_of(kept, box.width, size) > box.height and len("".join(kept)) > 10:
        *kept, last = kept
        kept += [last[: len(last) * 9 // 10 - 1] + "…"] if len(last) > 10 else []
    return kept, size


def fill(frame: Any, lines: Sequence[str], size: int, language: Language, **font: Any) -> None:
    frame.text, frame.word_wrap = "\n".join(lines), True
    for run in (run for paragraph in frame.paragraphs for run in paragraph.runs):
        run.font.size = Pt(size)
        run.font._element.set("lang", "zh-CN" if language == "zh" else "en-GB")
        for name, value in font.items():
            setattr(run.font.color if name == "theme_color" else run.font, name, value)


def add_text(
    slide: Any,
    lines: Sequence[str],
    box: Box,
    sizes: tuple[int, int],
    language: Language,
    **font: Any,
) -> int:
    """Returns the height that it took, from the top of the box."""
    if not lines:
        return 0
    lines, size = fitted(lines, box, *sizes)
    height = height_of(lines, box.width, size)
    frame = slide.shapes.add_textbox(box.left, box.top, box.width, height).text_frame
    frame.vertical_anchor = MSO_ANCHOR.TOP
    fill(frame, lines, size, language, **font)
    return height

"""The look of every figure, and its rendering to bytes that are the same on every run."""

import io
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from paraphrase.reporting.blocks import Picture

# Okabe and Ito's palette for colour-blind readers. Shapes repeat what the colours say.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000"]
MARKERS = ["o", "s", "^", "D", "v", "P", "X", "*"]
GREY = "#6B6B6B"
WIDTH = 7.0  # Inches.
_DPI = 140
_STYLE = {
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.09,
    "grid.color": "#E4E4E4",
    "legend.frameon": False,
    "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    "text.parse_math": False,
}


@contextmanager
def canvas(height: float) -> Iterator[Any]:
    """A matplotlib figure, whatever the user's matplotlibrc says. `render` it inside the block."""
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(["default", _STYLE]):
        yield Figure(figsize=(WIDTH, height), dpi=_DPI, layout="constrained")


def render(figure: Any) -> Picture:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    agg = FigureCanvasAgg(figure)
    agg.draw()
    png, pdf = io.BytesIO(), io.BytesIO()
    image = Image.frombytes("RGBA", agg.get_width_height(), bytes(agg.buffer_rgba()))
    # A palette makes the file a third of the size, and index.html holds every figure.
    indexed = image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
    # Quantising averages the background with its neighbours, which would leave it off-white.
    indexed.putpalette([255 if level >= 250 else level for level in indexed.getpalette() or []])
    indexed.save(png, "PNG")
    figure.set_layout_engine(None)  # The layout is the slow part, and is done.
    metadata = dict.fromkeys(["Creator", "Producer", "CreationDate"])
    figure.savefig(pdf, format="pdf", dpi=_DPI, metadata=metadata)
    return Picture(png.getvalue(), pdf.getvalue())


def legible(text: object, width: int = 40) -> str:
    """A label of at most two lines. Letters that the bundled font lacks become code points."""
    drawable = "".join(
        c if ord(c) in _glyphs() or c.isspace() else f"U+{ord(c):04X} " for c in str(text)
    )
    lines = textwrap.wrap(drawable, width)
    # Names of experiments mostly differ at their ends, so it is the middle that goes.
    return "\n".join(lines if len(lines) < 3 else [lines[0], f"…{drawable.strip()[1 - width :]}"])


@cache
def _glyphs() -> frozenset[int]:
    from matplotlib import font_manager

    return frozenset(font_manager.get_font(font_manager.findfont("DejaVu Sans")).get_charmap())

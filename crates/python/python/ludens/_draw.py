"""Pictures for notebooks."""

import struct
import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray


def png(image: NDArray[np.uint8]) -> bytes:
    """Encodes rows of red, green and blue."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    height, width, _ = image.shape
    rows = np.pad(image.reshape(height, -1), ((0, 0), (1, 0)))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = [header, b"IDAT" + zlib.compress(rows.tobytes()), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def tag(name: str, text: object = "", **attributes: object) -> str:
    """An SVG element. Its text and attributes are ours, never a user's."""
    pairs = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name}{pairs}>{text}</{name}>"


def label(text: object, x: float, y: float, size: float, fill: str) -> str:
    """Text centred on a point."""
    return tag("text", text, x=x, y=y + 0.35 * size, font_size=size, fill=fill)


def svg(box: tuple[float, float, float, float], ground: str, shapes: Iterable[str]) -> str:
    """A picture of a box (left, top, width and height), 440 pixels along its longer side."""
    left, top, width, height = box
    scale = 440 / max(width, height)
    return tag(
        "svg",
        tag("rect", x=left, y=top, width=width, height=height, fill=ground) + "".join(shapes),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{left} {top} {width} {height}",
        width=round(width * scale),
        height=round(height * scale),
        font_family="sans-serif",
        text_anchor="middle",
    )

"""An ASCII stand-in for every sign that the program writes."""

import unicodedata

from rich.cells import cell_len

_STAND_INS = {
    "c": "♣",
    "Y": "Ψ",
    "d": "♦",
    "h": "♥",
    "s": "♠",
    "o": "◉○◦◇",
    "e": "†",
    "K": "♚",
    "Q": "♛",
    "J": "♝",
    "C": "♞",
    "-": "▔─╌┄╴╶–—−╸",
    "=": "━═▄▅",
    "|": "│┃║┊╵╷▏▎▕",
    "_": "▁▂▃",
    "#": "█▆▇▉▊▋▌▍▐▀■▓",
    ":": "░▒",
    ".": "·…",
    "*": "•●★◆",
    "^": "▲△↑▴",
    "v": "▼▽↓▾✓",
    "<": "◀◂←‹≤",
    ">": "▶▸►→›≥",
    "x": "×✗",
    "/": "÷",
    "~": "≈±",
    "'": "‘’▿",
    '"': "“”",
}


class _AsciiTable(dict[int, str]):
    """For `str.translate`. Every stand-in is as wide as its original."""

    def __missing__(self, code: int) -> str:
        sign = chr(code)
        plain = unicodedata.normalize("NFKD", sign)[0]
        if not plain.isascii():
            plain = "+" if 0x2500 <= code < 0x2580 else "*" if 0x2580 <= code < 0x2900 else "?"
        self[code] = sign if sign.isascii() else plain * cell_len(sign)
        return self[code]


_TABLE = _AsciiTable({ord(sign): plain for plain, signs in _STAND_INS.items() for sign in signs})


def in_ascii(text: str) -> str:
    return text.translate(_TABLE)

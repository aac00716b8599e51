"""Setting forecasts beside results, a part of the scale at a time."""

import numpy as np

_COLOURS = ("#0072b2", "#d55e00", "#007a52")


def summary(setting: str, said, won, parts: int = 10) -> dict:
    positions = len(said)
    tenths, errors = np.minimum(said * parts, parts - 1).astype(int), (said - won) ** 2
    return {
        "setting": setting,
        "positions": positions,
        "said": said.mean(),
        "won": won.mean(),
        "brier": errors.mean(),
        "brier_margin": 1.96 * errors.std() / positions**0.5,
        "tenths": [_tenth(said[tenths == n], won[tenths == n]) for n in np.unique(tenths)],
    }


def _tenth(said, won) -> dict:
    """The standard error is that of the share won if the forecasts are right."""
    error = max((said * (1 - said)).sum() ** 0.5, 0.1) / len(said)
    return {"count": len(said), "said": said.mean(), "won": won.mean(), "error": error}


def slack_used(tenth: dict) -> float:
    """1 is the limit: 3 points and 3 standard errors."""
    return abs(tenth["said"] - tenth["won"]) / (0.03 + 3 * tenth["error"])


def summary_line(result: dict) -> str:
    return (
        "{setting}: {positions:,} positions, said {said:.1%}, won {won:.1%}, "
        "Brier {brier:.4f} ± {brier_margin:.4f}, ".format(**result)
        + f"worst part at {max(map(slack_used, result['tenths'])):.0%} of its limit"
    )


def _panel(results: list[dict], title: str, left: int) -> list[str]:
    def at(said: float, won: float) -> str:
        return f"{left + 300 * said:.1f},{340 - 300 * min(max(won, 0), 1):.1f}"

    parts = [f'<text x="{left + 150}" y="26" font-weight="bold">{title}</text>']
    for fifth in (n / 5 for n in range(6)):
        grid = f"M{at(fifth, 0)}L{at(fifth, 1)}M{at(0, fifth)}L{at(1, fifth)}"
        parts += [
            f'<path d="{grid}" stroke="#e4e4e4"/>',
            f'<text x="{left + 300 * fifth}" y="357">{fifth:.0%}</text>',
            f'<text x="{left - 20}" y="{344 - 300 * fifth}">{fifth:.0%}</text>',
        ]
    parts.append(f'<path d="M{at(0, 0)}L{at(1, 1)}" stroke="#888" stroke-dasharray="4"/>')
    parts.append(f'<text x="{left + 150}" y="378">Chance given</text>')
    colours = dict(zip(dict.fromkeys(r["setting"] for r in results), _COLOURS, strict=False))
    for n, (name, colour) in enumerate(colours.items()):
        place = f'x="{left + 8}" y="{58 + 16 * n}" text-anchor="start"'
        parts.append(f'<text {place} fill="{colour}">{name}</text>')
    for result in results:
        colour = colours[result["setting"]]
        for tenth in result["tenths"]:
            said, won, margin = tenth["said"], tenth["won"], 1.96 * tenth["error"]
            bar = f"M{at(said, won - margin)}L{at(said, won + margin)}"
            parts.append(f'<path d="{bar}" stroke="{colour}" opacity="0.45"/>')
            parts.append(f'<path d="M{at(said, won)}h0" stroke="{colour}" stroke-width="6"/>')
    return parts


def plot(panels: dict[str, list[dict]]) -> str:
    """Panels side by side, by title. Each has up to three settings, in a colour each."""
    width = 20 + 370 * len(panels)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 390" '
        'font-family="sans-serif" font-size="12" text-anchor="middle" stroke-linecap="round">',
        f'<rect width="{width}" height="390" fill="white"/>',
        '<text transform="translate(16 190) rotate(-90)">Share really won</text>',
    ]
    for n, (title, results) in enumerate(panels.items()):
        parts += _panel(results, title, 65 + 370 * n)
    return "\n".join([*parts, "</svg>\n"])

"""The winning animation."""

from random import Random

from solitaires.tui.drawing.canvas import Canvas


def draw_confetti(canvas: Canvas, fraction: float) -> None:
    """Suit signs thrown up from below, `fraction` of the way through their flight."""
    if fraction >= 1:
        return
    toss = Random(0)
    for _ in range(canvas.width * canvas.height // 18):
        delay, drift, lift = toss.uniform(0, 0.4), toss.uniform(-0.55, 0.55), toss.uniform(0.4, 1.1)
        sign, ink = toss.choice("♠♥♦♣•"), toss.choice(("accent", "text", "good", "bad"))
        flight = (fraction - delay) / 0.6
        if 0 < flight < 1:
            x = canvas.width * (0.5 + drift * flight * 1.3)
            y = canvas.height * (1 - 4 * lift * flight * (1 - flight))
            canvas.text(int(x), int(y), sign, ink)

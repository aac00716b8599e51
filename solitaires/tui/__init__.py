"""The Textual program."""

import os

# Textual holds a frame back until its next tick, which at its usual 60 a second costs up to 16 ms.
# It reads this when it is first imported.
os.environ.setdefault("TEXTUAL_FPS", "500")

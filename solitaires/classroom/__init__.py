"""A class that plays from its phones. Only `solitaires class` loads it, with the extra `class`.

`folder` keeps the pupils and their saves, `room` plays their games, and `tally` adds up the
finished ones. `app` answers the pages' requests, on the sockets that `site` opens. `static/` is the
page itself, which lays out what `present/pupil.py` tells it.
"""

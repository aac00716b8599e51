import os
import sys

if __name__ == "__main__":
    # `python -m` looks in the current folder first, where the user may have a random.py.
    home = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))  # noqa: PTH100, PTH120
    if not sys.flags.safe_path and sys.path[0] != home:
        del sys.path[0]

    from solitaires.cli.main import main

    main()

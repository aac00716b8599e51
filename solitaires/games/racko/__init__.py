"""RACK-O: sort a rack of ten numbered cards before the bots do."""

"""The public Python API. `solitaires/__init__.py` lists its names."""

"""Easy, medium and hard deals. Nothing here may change what it decides: a seed keeps its deal."""

"""Deal inspection: how rare the seven cards are that a Klondike deal shows."""

"""What a player is told, as frozen data with its words. The front ends only lay it out."""

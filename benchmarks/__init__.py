"""Muster's speed, as ratios to its peers and to an empty view in the same run."""

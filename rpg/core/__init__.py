"""Dice, tallies, goods, refusals and the hash chain. Nothing here imports Django."""

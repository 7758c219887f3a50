"""Train dictionaries/network.npz by self-play. It needs the `train` extra."""

"""An evaluation that is learned by self-play: its inputs, its network, its training and its stored weights."""

"""Training the U-Build network by self-play: `python -m sorrybox.bots.expert.training`."""

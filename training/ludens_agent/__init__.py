"""Trains the platformer's learned controller: `python -m ludens_agent.train --help`."""

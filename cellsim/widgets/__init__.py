"""The live player that every lab runs in. It knows no simulation."""

from cellsim.widgets.player import Player
from cellsim.widgets.scene import Outcome, Scene, Touch

__all__ = ["Outcome", "Player", "Scene", "Touch"]

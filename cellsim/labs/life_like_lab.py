"""The Life lab with nine birth switches and nine survival switches."""

from dataclasses import replace

import ipywidgets

from cellsim.common.arguments import Seed
from cellsim.labs.lab import own_choice
from cellsim.labs.life_lab import LifeLab, LifeRun, ruled
from cellsim.language import N_, _
from cellsim.life.rules import as_rule
from cellsim.widgets import Outcome, Player, controls

PRESETS = {
    N_("Life"): "B3/S23",
    N_("HighLife"): "B36/S23",
    N_("Seeds"): "B2/S",
    N_("Day & Night"): "B3678/S34678",
    N_("Maze"): "B3/S12345",
}
_EXAMPLES = {
    PRESETS["HighLife"]: "HighLife replicator",
    PRESETS["Seeds"]: "random patch",
    PRESETS["Maze"]: "random patch",
}


def life_like(rule: str = "B3/S23", *, seed: Seed = None, play: bool = False) -> Player[LifeRun]:
    """A torus under any B/S `rule`. A famous rule starts from what shows it best.

    `seed` draws the soup, and `play` starts at once. The state is the board.

    >>> int(life_like("HighLife").state.sum())
    12
    """
    return Player(LifeLikeLab(rule, seed), play)


class LifeLikeLab(LifeLab):
    speed = 15
    starts = (N_("random"), N_("random patch"), N_("empty"))

    def __init__(self, rule: str, seed: Seed) -> None:
        super().__init__(rule=rule, seed=seed)
        self.first = self._example(_invented(self.first, self.first.world.rule)).state
        famous = {_(name): rule for name, rule in PRESETS.items()} | own_choice()
        example = controls.button(_("Example"), "star", _("Start from what shows this rule best"))
        *others, buttons = self.controls
        buttons.children = (self.bind_button(example, self._example), *buttons.children)
        self.controls = [
            self.bind(controls.menu(_("Rule"), famous), _famous, _choose_rule),
            controls.text(_("Birth (B)")),
            self._switches("birth", N_("Birth with this many neighbours: {n}")),
            controls.text(_("Survival (S)")),
            self._switches("survival", N_("Survival with this many neighbours: {n}")),
            *others,
            buttons,
        ]

    def add_tools(self) -> None:
        """It needs none."""

    def _drawn_again(self, state: LifeRun) -> LifeRun:
        """Only a patch shows whether a rule spreads."""
        return self.chosen(state, "random patch")

    def _switches(self, side: str, tip: str) -> ipywidgets.Widget:
        def switch(count: int) -> ipywidgets.Widget:
            def is_on(state: LifeRun) -> bool:
                return count in getattr(as_rule(state.world.rule), side)

            def flip(state: LifeRun, _on: bool) -> LifeRun:
                rule = as_rule(state.world.rule)
                return _invented(state, str(replace(rule, **{side: getattr(rule, side) ^ {count}})))

            return self.bind(controls.switch(str(count), _(tip, n=count)), is_on, flip)

        return controls.row(*map(switch, range(9)))

    def _example(self, state: LifeRun) -> Outcome[LifeRun]:
        source = _EXAMPLES.get(state.world.rule, "random")
        state = self.chosen(replace(state, chosen_rule=state.world.rule, density=0.5), source)
        zoom = 2 if source == "HighLife replicator" else 1
        return Outcome(replace(state, view=replace(state.view, zoom=zoom)), restart=True)


def _famous(state: LifeRun) -> str:
    return state.world.rule if state.world.rule in PRESETS.values() else ""


def _invented(state: LifeRun, rule: str) -> LifeRun:
    state = ruled(state, rule)
    return state if _famous(state) else replace(state, invented_rule=rule)


def _choose_rule(state: LifeRun, rule: str) -> LifeRun:
    if not rule and not state.invented_rule:
        raise ValueError(_("To make a rule of your own, flip the switches."))
    return ruled(state, rule or state.invented_rule)

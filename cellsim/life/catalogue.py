"""The classic patterns, by their English, Portuguese or French names."""

import json
import unicodedata
from functools import cache
from importlib.resources import files

from cellsim.common.arguments import unknown
from cellsim.language import LOCALES, N_, _, translated
from cellsim.life.formats.reading import parse
from cellsim.life.patterns import Pattern

# The names that catalogue.json uses, in the order of a menu.
NAMES = (
    N_("block"),
    N_("beehive"),
    N_("loaf"),
    N_("boat"),
    N_("tub"),
    N_("eater 1"),
    N_("blinker"),
    N_("toad"),
    N_("beacon"),
    N_("pulsar"),
    N_("pentadecathlon"),
    N_("figure-8"),
    N_("glider"),
    N_("LWSS"),
    N_("MWSS"),
    N_("HWSS"),
    N_("R-pentomino"),
    N_("diehard"),
    N_("acorn"),
    N_("Gosper glider gun"),
    N_("puffer 1"),
    N_("puffer train"),
    N_("Max"),
    N_("Garden of Eden 6 (10x10)"),
    N_("HighLife replicator"),
)
_SHORT_NAMES = {
    N_("gun"): "Gosper glider gun",
    N_("Garden of Eden"): "Garden of Eden 6 (10x10)",
    N_("replicator"): "HighLife replicator",
}


def pattern(name: str) -> Pattern:
    """A classic pattern. Case, accents and hyphens in its `name` do not matter.

    >>> pattern("glider") == pattern("Planador") == pattern("planeur")
    True
    """
    known = {
        translated(language, alias): english
        for language in LOCALES
        for alias, english in ({n: n for n in NAMES} | _SHORT_NAMES).items()
    }
    for alias, english in known.items():
        if plain(alias) == plain(str(name)):
            entry = _entries()[english]
            return Pattern(parse(entry["rle"]).to_array(), entry["rule"], _(english))
    raise unknown(name, _("pattern"), known)


@cache
def _entries() -> dict[str, dict[str, str]]:
    text = (files("cellsim.life") / "catalogue.json").read_text("utf-8")
    return {entry["name"]: entry for entry in json.loads(text)["patterns"]}


def plain(name: str) -> str:
    """The name without case, accents, spaces or hyphens."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))

"""The lab's experiments, in the order of a lesson."""

from solitaires.core.errors import InputError
from solitaires.core.text import listed, quoted
from solitaires.lab.experiments.bands import Bands
from solitaires.lab.experiments.base import Experiment
from solitaires.lab.experiments.by_hand import Calls, FourCards
from solitaires.lab.experiments.cycles import Cycles
from solitaires.lab.experiments.matches import Limit, Matches
from solitaires.lab.experiments.one_card_shy import OneCardShy
from solitaires.lab.experiments.seeds import FindSeed
from solitaires.lab.experiments.simulation import Simulate
from solitaires.lab.experiments.sums import CancellingSum, Laguerre
from solitaires.lab.experiments.tables import Kings, Layouts

EXPERIMENTS: dict[str, type[Experiment]] = {
    kind.name: kind
    for kind in (
        Matches,
        FourCards,
        CancellingSum,
        Laguerre,
        Calls,
        Limit,
        Bands,
        Simulate,
        Cycles,
        Kings,
        Layouts,
        OneCardShy,
        FindSeed,
    )
}


def experiment_named(name: str) -> type[Experiment]:
    if name not in EXPERIMENTS:
        names = listed(list(EXPERIMENTS), 20)
        raise InputError(f"there is no experiment {quoted(name)}; there are {names}")
    return EXPERIMENTS[name]

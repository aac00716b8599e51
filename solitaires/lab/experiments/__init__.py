"""The lab's experiments, in the order of a lesson."""

from solitaires.core.errors import InputError
from solitaires.core.text import listed, quoted
from solitaires.lab.experiments.base import Experiment
from solitaires.lab.experiments.chains import Cycles, Kings
from solitaires.lab.experiments.matches import Bands, Limit, Matches
from solitaires.lab.experiments.one_card_shy import OneCardShy
from solitaires.lab.experiments.patterns import Patterns
from solitaires.lab.experiments.seeds import FindSeed
from solitaires.lab.experiments.simulation import Simulate
from solitaires.lab.experiments.sums import Calls, CancellingSum, FourCards, Laguerre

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
        Patterns,
        OneCardShy,
        FindSeed,
    )
}


def experiment_named(name: str) -> type[Experiment]:
    if name not in EXPERIMENTS:
        names = listed(list(EXPERIMENTS), 20)
        raise InputError(f"there is no experiment {quoted(name)}; there are {names}")
    return EXPERIMENTS[name]

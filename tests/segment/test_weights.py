from okf_core.segment.weights.fitted import FITTED
from okf_core.segment.weights.guessed import GUESSED


def test_every_cue_has_been_fitted():
    assert FITTED.keys() == GUESSED.keys(), "run benchmarks/fit_weights.py --write"

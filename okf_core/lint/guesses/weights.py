"""The points for each clue. `benchmarks/findings.py --write` wrote this file."""

MISSED = {
    "prior": -0.69,
    "witnessed": 0.38,
    "overlooked": -1.05,
    "own_title": 0.2,
    "declared_title": 0.49,
    "title_over_text": 0.65,
    "heads_list": 0.39,
    "in_front": -0.47,
    "look_is_cut": 1.09,
    "look_is_listed": 0.34,
    "look_count": -0.05,
    "listed": -1.35,
    "cuts": -0.14,
    "run_in": -0.33,
    "numbered": -0.48,
    "usual": 0.09,
    "punctuated": -0.32,
    "body_type": -0.23,
    "bold": -0.52,
}

FALSE = {
    "prior": 0.08,
    "witnessed": -0.35,
    "look_is_cut": -1.67,
    "look_is_listed": 0.99,
    "look_count": -0.51,
    "listed": 2.12,
    "cuts": 0.57,
    "run_in": 0.39,
    "numbered": -0.8,
    "usual": -0.36,
    "punctuated": -0.12,
    "body_type": -0.09,
    "bold": 0.13,
}

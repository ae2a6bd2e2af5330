"""The points for each clue. `benchmarks/findings.py --write` wrote this file."""

MISSED = {
    "prior": -0.42,
    "witnessed": 0.26,
    "overlooked": -1.22,
    "own_title": 0.13,
    "declared_title": 0.49,
    "title_over_text": 0.63,
    "heads_list": 0.25,
    "in_front": -0.56,
    "look_is_cut": 1.31,
    "look_is_listed": 0.12,
    "look_count": 0.01,
    "listed": -1.35,
    "cuts": -0.24,
    "run_in": -0.55,
    "numbered": -0.42,
    "usual": 0.07,
    "punctuated": -0.19,
    "body_type": -0.32,
    "bold": -0.2,
}

FALSE = {
    "prior": 0.09,
    "witnessed": -0.46,
    "look_is_cut": -1.39,
    "look_is_listed": 1.05,
    "look_count": -0.5,
    "listed": 2.05,
    "cuts": 0.6,
    "run_in": 0.9,
    "numbered": -0.63,
    "usual": -0.34,
    "punctuated": -0.15,
    "body_type": -0.17,
    "bold": 0.06,
}

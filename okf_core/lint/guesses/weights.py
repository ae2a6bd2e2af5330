"""The points for each clue. `benchmarks/findings.py --write` wrote this file."""

MISSED = {
    "prior": -0.73,
    "witnessed": 0.38,
    "overlooked": -1.08,
    "own_title": 0.23,
    "declared_title": 0.5,
    "title_over_text": 0.66,
    "heads_list": 0.42,
    "in_front": -0.44,
    "look_is_cut": 1.11,
    "look_is_listed": 0.34,
    "look_count": -0.04,
    "listed": -1.33,
    "cuts": -0.13,
    "run_in": -0.28,
    "numbered": -0.47,
    "usual": 0.09,
    "punctuated": -0.31,
    "body_type": -0.2,
    "bold": -0.55,
}

FALSE = {
    "prior": -0.1,
    "witnessed": -0.32,
    "look_is_cut": -1.61,
    "look_is_listed": 0.99,
    "look_count": -0.49,
    "listed": 2.14,
    "cuts": 0.56,
    "run_in": 0.43,
    "numbered": -0.79,
    "usual": -0.36,
    "punctuated": -0.1,
    "body_type": -0.07,
    "bold": 0.13,
}

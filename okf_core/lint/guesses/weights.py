"""The points for each clue. `benchmarks/findings.py --write` wrote this file."""

MISSED = {
    "prior": -0.56,
    "witnessed": 0.17,
    "overlooked": -1.15,
    "own_title": 0.36,
    "declared_title": 0.54,
    "title_over_text": 0.70,
    "heads_list": 0.49,
    "in_front": -0.75,
    "look_is_cut": 0.96,
    "look_is_listed": 0.22,
    "look_count": 0.09,
    "listed": -0.99,
    "cuts": -0.30,
    "run_in": -0.43,
    "numbered": -0.63,
    "usual": 0.18,
    "punctuated": -0.37,
    "body_type": -0.30,
    "bold": -0.18,
}

FALSE = {
    "prior": -0.12,
    "witnessed": -0.33,
    "look_is_cut": -1.31,
    "look_is_listed": 0.76,
    "look_count": -0.62,
    "listed": 2.30,
    "cuts": 0.68,
    "run_in": 0.90,
    "numbered": -0.71,
    "usual": -0.50,
    "punctuated": 0.35,
    "body_type": -0.30,
    "bold": 0.15,
}

"""The points for each clue. `benchmarks/findings.py --write` wrote this file."""

MISSED = {
    "prior": -0.51,
    "witnessed": 0.24,
    "overlooked": -1.37,
    "own_title": 0.18,
    "declared_title": 0.49,
    "title_over_text": 0.68,
    "heads_list": 0.27,
    "in_front": -0.62,
    "look_is_cut": 1.5,
    "look_is_listed": 0.07,
    "look_count": -0.03,
    "listed": -1.31,
    "cuts": -0.23,
    "run_in": -0.35,
    "numbered": -0.49,
    "usual": 0.1,
    "punctuated": -0.06,
    "body_type": -0.41,
    "bold": -0.17,
}

FALSE = {
    "prior": -0.17,
    "witnessed": -0.44,
    "look_is_cut": -1.09,
    "look_is_listed": 0.99,
    "look_count": -0.53,
    "listed": 2.03,
    "cuts": 0.63,
    "run_in": 1.11,
    "numbered": -0.69,
    "usual": -0.37,
    "punctuated": -0.19,
    "body_type": -0.23,
    "bold": 0.08,
}

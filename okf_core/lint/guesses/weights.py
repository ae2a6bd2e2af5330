"""The points for each clue. `benchmarks/findings.py --write` wrote this file."""

MISSED = {
    "prior": -0.51,
    "witnessed": 0.38,
    "overlooked": -0.97,
    "own_title": 0.2,
    "declared_title": 0.49,
    "title_over_text": 0.64,
    "heads_list": 0.44,
    "in_front": -0.45,
    "look_is_cut": 1.09,
    "look_is_listed": 0.5,
    "look_count": -0.14,
    "listed": -1.28,
    "cuts": -0.16,
    "run_in": -0.21,
    "numbered": -0.44,
    "usual": 0.08,
    "punctuated": -0.28,
    "body_type": -0.15,
    "bold": -0.56,
}

FALSE = {
    "prior": -0.18,
    "witnessed": -0.33,
    "look_is_cut": -1.61,
    "look_is_listed": 1.03,
    "look_count": -0.51,
    "listed": 2.18,
    "cuts": 0.55,
    "run_in": 0.5,
    "numbered": -0.7,
    "usual": -0.32,
    "punctuated": -0.06,
    "body_type": -0.03,
    "bold": 0.21,
}

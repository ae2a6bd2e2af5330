"""Every cue, with a first guess at its weight. `benchmarks/fit_weights.py` starts from these.

A guess of 0 leaves it to the fit to say which way a cue points.
"""

_NUMBERING = {
    "number in small type": -1,
    "label of a remark": -3,  # "Note 2" heads a note to accounts only if its whole line stands out.
    "cross-reference": -5,
    "subject of a sentence": -3,
    "numbered paragraph": -1,  # Most with such a number are clauses or rows.
    "named": 0.6,  # "Chapter 3"
    "named, ties": 1.3,
    "dotted": -0.3,  # "3.2"
    "dotted, ties": 1.9,
    "parent": 2,  # A "3" that has a 3.1.
    "among parents": 1,  # It counts on from one that has.
    "parent, ties": 1,
    "single": -0.3,
    "single, ties": 1,
    "single, ties as in a list": 0.4,
    "no text between": -1.5,
    "no text between, without pages": -4,
    "text on both sides": 0.6,
}

# How a look stands out from the body text.
_CONTRAST = {
    "any title": -2.7,  # Most are no headings.
    "body type": -0.1,
    "type of the notes": -1,
    "capitals": 1.3,
    "outdented": 1.6,
    "larger": 3.2,  # In full, from a quarter more than the body's size.
    "much larger": 0,
    "smaller": -1.4,  # For each tenth.
    "bold": 2.1,
    "italic": 0.85,
    "coloured": 0.7,
    "other family": 0.8,
    "other font": 0,
    "code": -2.5,
    "bold code": 1,
    "run in": -1.2,
    "run in, smaller": -1.2,
}

# How the titles of a look fare together.
_LOOK = {
    "look fares well": 0.7,  # For each point that its titles have of their own, on average.
    "look fares badly": -0.7,
    "look is often hopeless": -0.7,
    "look has good titles": 0,
    "look is confirmed": 3,  # In full, if other witnesses confirm two in three.
    "look is rare": -0.5,
    "look is on one page": 0,
    "look is on many pages": 0,
    "look is over prose": 0,
    "look is repetitive": 0,
    "only numbers show": 0.9,  # In text that has no type.
}

_WORDING = {
    "worded": 0.3,
    "long": -1,  # For each 50 characters beyond 70.
    "long, striking": 0.4,  # The look is bold, and larger or coloured too.
    "short": 0,
    "very short": 0,
    "usual title": 1.2,  # Such as "Introduction" or "References".
    "usual title, run in": 2,
    "comma": -3,
    "colon": -1.8,
    "usual colon": 1.3,  # This author ends headings with one.
    "stop": -2,
    "stop, numbered": -0.7,
    "odd start": -1.3,
    "odd start, numbered": -0.6,
    "mostly figures": -2,
    "field": 0,
}

_PLACING = {
    # Without pages, only blank lines show anything.
    "blank above": 0.6,
    "no blank above": -2,
    "blank below": 0.4,
    "no blank below": -0.5,
    "more blanks above": 0.3,
    # What is above it.
    "top of column": 0.4,
    "wide space": 0.9,
    "some space": 0.3,
    "no space": -1.2,
    "no space, striking": 0.5,
    "more space above": 0.4,
    "in a sentence": -2.5,
    "in a sentence of the page before": -1,
    # Its own row.
    "in a row": -3.5,
    "in a table": 0,
    "inset": -1.5,
    "inset, numbered": -0.5,
    "cells": -4.5,
    "cells, large": -1.5,
    "spread": -2.5,
    "spread, large": -0.5,
    "fills its line": -1.5,
    "opens a paragraph": 0.4,
    "closed run-in": 1.9,
    "open run-in": -0.5,
    # What is below it.
    "nothing below": -2,
    "tiny type below": -1,
    "lookalike below": -1.2,
    "lookalike below, not in capitals": -0.3,
    "division below": 0.6,
    "prose below": 0.6,
    "alone over prose": 0,
    "centred over prose": 1.5,
    "text starts further left": 0,
    "foot of column": -1,
    "sentence goes on": -1.5,
    "sentence goes on, striking": 0.6,
}

GUESSED: dict[str, float] = {**_NUMBERING, **_CONTRAST, **_LOOK, **_WORDING, **_PLACING}

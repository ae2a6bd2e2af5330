"""The rules of `okf check` for a payload and a skill. Those for a bundle are in `bundle`."""

PAYLOAD_RULES = {
    "payload-schema": "The payload is JSON that follows the schema.",
    "known-withholding-rules": "It names no withholding rule but those of the contract.",
    "sums-close": "Concepts delivered and concepts withheld add up to those considered.",
    "budget-held": "Its encoding is within its budget.",
    "excerpts-in-order": "It has at most k excerpts, by rank from 1, and names no concept twice.",
    "empty-says-so": "With no excerpt, it has a note.",
}
# These need the bundle too.
PROVENANCE_RULES = {
    "whole-bundle-considered": "It considered as many concepts as the bundle has.",
    "excerpts-match-bundle": "Each excerpt has the text, titles and provenance of its concept.",
}
SKILL_RULES = {
    "skill-front-matter": "The skill opens with front matter that is a YAML mapping.",
    "skill-name": "Its name is its folder's: up to 64 lower-case letters, digits and lone hyphens.",
    "skill-description": "Its description has 1 to 1,024 characters.",
    "skill-teaches-rules": "Its table lists every withholding rule, and no other.",
    "skill-finds-bundle": "The bundle that it names exists, and is the one being checked.",
}

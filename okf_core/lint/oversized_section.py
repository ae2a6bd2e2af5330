"""A section is too long to be given to a model whole."""

from collections.abc import Iterator

from okf_core.fixes.memo import characters_before
from okf_core.lint.review import Review
from okf_core.model.finding import Finding, Severity
from okf_core.text.titles import quoted

CODE = "oversized-section"
EXPLANATION = """\
A section's own text is above 32,000 bytes, the default budget of a whole payload, so a question can
get only a passage of it. Look for missed headings in it, or set `max_section_bytes` to cut long
sections between paragraphs. With that option it is a warning, and means that one paragraph, row or
block of code is above your limit."""

_LIMIT = 32_000


def check(review: Review) -> Iterator[Finding]:
    plan, lines = review.plan, review.lines
    chosen = plan.options.max_section_bytes
    limit = chosen or _LIMIT
    aside = {index for aside in plan.asides for index in range(aside.start, aside.end)}
    offsets = characters_before(plan.draft)
    for section in plan.sections:
        if (offsets[section.end] - offsets[section.start]) * 4 <= limit:  # Bytes a character.
            continue
        kept = (lines[i].text for i in range(section.start, section.end) if i not in aside)
        size = len("\n".join(kept).strip().encode(errors="replace"))
        if size > limit:
            message = f"{quoted(section.title)} holds {size:,} bytes, and " + (
                f"has no break between paragraphs that brings it under {limit:,}."
                if chosen
                else f"a payload holds {limit:,}. Split it, or set max_section_bytes."
            )
            severity = Severity.WARNING if chosen else Severity.HINT
            yield Finding(CODE, severity, section.start, message, section.title)

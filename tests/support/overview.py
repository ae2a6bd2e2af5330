"""A question set in which one overview crowds out the documents that hold the answers."""

import json
import random

from support.commands import write_files

SUBJECTS = [
    "parental leave", "travel expenses", "laptop repair", "office parking", "pension transfer",
    "conference booking", "visitor badges", "overtime pay", "software licences", "home working",
    "language courses", "bicycle leasing", "salary advance", "medical checks", "company cars",
    "relocation support",
]  # fmt: skip
ASPECTS = {
    "approval": ("Who gives approval for {}?", "Approval rests with the head of unit {n}."),
    "deadline": ("What is the deadline for a {} request?", "The deadline is day {n} of the month."),
    "appeal": ("How do I appeal a decision on {}?", "An appeal goes in writing to panel {n}."),
}
STAGES = "intake triage review planning handover reporting audit closure archive feedback training"
FILLER = """Colleagues should keep receipts for two years. The service desk answers within a working
day. Managers see a monthly summary. Records are stored in the personnel file. Exceptions are rare.
Forms are on the intranet. Part-time staff have the same rights. Costs are charged to the team."""


def write_overview_set(folder, seed=1):
    """`sources/` and `questions.jsonl`. The overview gives a subject 4 to 11 of its sections."""
    chance = random.Random(seed)
    sentences = " ".join(FILLER.split()).split(". ")
    files, questions, overview = {}, [], ["# How we work"]
    for number, subject in enumerate(SUBJECTS):
        source = f"policy-{number}.md"
        lines = [f"# Policy {number}", ""]
        for part, (question, answer) in enumerate(ASPECTS.values(), 1):
            text = ". ".join(chance.sample(sentences, chance.randint(2, 6))).rstrip(".")
            lines += [f"## Part {part}", "", f"On {subject}: {answer.format(n=number)} {text}.", ""]
            gold = [{"source": source, "line": len(lines) - 1}]
            questions.append({"question": question.format(subject), "gold": gold})
        files[f"sources/{source}"] = "\n".join(lines)
        for stage in chance.sample(STAGES.split(), chance.choice([4, 6, 7, 8, 9, 10, 11, 11])):
            topics = chance.sample([*ASPECTS, "request", "decision"], chance.randint(3, 5))
            overview += [
                f"## {subject.capitalize()}: {stage}",
                f"At {stage}, {subject} has its {', '.join(topics)}. The policy has the details.",
            ]
    files["sources/overview.md"] = "\n\n".join(overview)
    files["questions.jsonl"] = "".join(f"{json.dumps(question)}\n" for question in questions)
    return write_files(folder, files)

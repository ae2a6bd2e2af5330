"""Questions to a bundle, or to a project's current plans with no build."""

import os
import sqlite3
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from okf_core import disk
from okf_core.consume.index.database import Index
from okf_core.consume.payload.answer import Answer
from okf_core.consume.rank.ranking import Nearest
from okf_core.model.errors import FileError, OkfError, Rejected
from okf_core.model.payload import Payload, QueryOptions
from okf_core.model.preview import Evaluation, PayloadPage, Preview, Saved, Verdict
from okf_core.workspace.files import write_atomically
from okf_core.workspace.operations.index_updates import BundleIndex, Progress, ProjectIndex
from okf_core.workspace.operations.meanings import Meanings
from okf_core.workspace.project.root import config_for

if TYPE_CHECKING:
    from okf_core.consume.evaluate.verdicts import Evaluator
    from okf_core.workspace.project.workspace import Workspace

Result = TypeVar("Result")


class Asker:
    """Answers questions. Safe across threads.

    Where `options` is left out, it is the `[consume]` table of the project's okf.toml.
    """

    def __init__(
        self, origin: BundleIndex | ProjectIndex, defaults: Callable[[], QueryOptions]
    ) -> None:
        self._origin = origin
        self._defaults = defaults
        self._lock = threading.RLock()
        self._judge: Evaluator | None = None
        self._meanings = Meanings()

    @classmethod
    def of_bundle(cls, bundle: str | os.PathLike[str], progress: Progress | None = None) -> Self:
        """The bundle as it is now. `refresh` catches up with later changes."""
        defaults = config_for(Path(bundle)).query
        asker = cls(BundleIndex(Path(bundle)), lambda: defaults)
        try:
            asker.refresh(progress)
        except BaseException:
            asker.close()
            raise
        return asker

    @classmethod
    def of_project(cls, workspace: "Workspace") -> Self:
        """Every question first catches up with the sources, their fixes and unsaved text."""
        return cls(ProjectIndex(workspace), lambda: workspace.config.query)

    @property
    def defaults(self) -> QueryOptions:
        return self._defaults()

    def refresh(self, progress: Progress | None = None) -> None:
        """Index what has changed. `progress(done, total, name)` may raise to stop that."""
        with self._lock:
            self._origin.refresh(progress)

    def prepare(self, options: QueryOptions, progress: Progress | None = None) -> None:
        """Do what the first question with `semantic` would do in silence: download and embed.

        A download is announced as progress of 0 of 0.
        """
        if options.semantic:
            # A download can't be stopped, so other questions must not wait for it.
            self._meanings.load(options.model, progress)
            self._read(lambda index: self._nearest(index, options, progress))

    def close(self) -> None:
        with self._lock:
            self._origin.index.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def consume(
        self, question: str, options: QueryOptions | None = None, why: str | None = None
    ) -> Payload:
        """The payload for a question. `why` names a concept whose fate it should explain."""
        return self._read(lambda index: self._answer(index, question, options, why).payload)

    def preview(
        self, question: str, options: QueryOptions | None = None, why: str | None = None
    ) -> Preview:
        from okf_core.consume.payload.preview import preview

        return self._read(lambda index: preview(self._answer(index, question, options, why)))

    def page(
        self, question: str, options: QueryOptions | None = None, why: str | None = None
    ) -> PayloadPage:
        from okf_core.consume.payload.preview import page

        return self._read(lambda index: page(self._answer(index, question, options, why)))

    def judge(self, text: str, options: QueryOptions | None = None) -> list[Verdict]:
        """A verdict for each line of a questions file's text that isn't blank."""
        return self._read(lambda index: self._judge_of(index).judge(text, options or self.defaults))

    def evaluate(self, questions: Path, options: QueryOptions | None = None) -> Evaluation:
        """Score a questions file. Raises FileError at the first line that can't be scored."""
        from okf_core.consume.evaluate.verdicts import summarise

        verdicts = self.judge(text_of(questions), options)
        if bad := next((verdict for verdict in verdicts if verdict.outcome == "invalid"), None):
            raise FileError("bad-question", bad.message, questions, bad.line)
        return summarise(verdicts, (options or self.defaults).k)

    def concepts(self, query: str = "", limit: int | None = 200) -> list[tuple[str, str]]:
        """Ids and titles that hold every word of `query`, as the sources have them."""
        wanted = query.casefold().split()

        def listed(index: Index) -> list[tuple[str, str]]:
            catalog = index.catalog
            rows = (row for source in sorted(catalog.sources) for row in catalog.sources[source])
            pairs = ((catalog.entries[row].id, catalog.entries[row].title) for row in rows)
            return [p for p in pairs if all(word in " ".join(p).casefold() for word in wanted)]

        return self._read(listed)[:limit]

    def sentences(self, concept: str) -> list[str]:
        """The sentences, list items and table rows of a concept, any of which may be an answer."""
        from okf_core.consume.evaluate.wording import sentences
        from okf_core.consume.payload.explain import find_concept

        return self._read(
            lambda index: sentences(index.concept(find_concept(index.catalog, concept)).body)
        )

    def with_question(
        self, text: str, question: str, concept: str, answer: str | None = None
    ) -> tuple[str, int]:
        """A questions file's text with a question added, or one more answer to it, and its line.

        `answer` is words of the concept that a payload must hold. Without it, any excerpt will do.
        """
        from okf_core.consume.evaluate.questions import with_gold
        from okf_core.consume.payload.explain import find_concept

        def added(index: Index) -> tuple[str, int]:
            row = find_concept(index.catalog, concept)
            return with_gold(text, question, self._judge_of(index).finder.gold_for(row, answer))

        if not question.strip():
            raise OkfError("bad-question", "The question is empty.")
        return self._read(added)

    def save_question(
        self, path: Path, question: str, concept: str, answer: str | None = None
    ) -> Saved:
        """Like `with_question`, in a file."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with disk.locked(path.resolve().with_name(".okf-questions-lock")):
            old = text_of(path) if path.exists() else ""
            text, line = self.with_question(old, question, concept, answer)
            write_atomically(path.resolve(), text.encode(errors="backslashreplace"), durable=True)
        return Saved(path, line)

    def look(self, task: Callable[[Index], Result]) -> Result:
        """Run a task that reads the index in some other way than by a question."""
        return self._read(task)

    def _read(self, task: Callable[[Index], Result]) -> Result:
        with self._lock:
            origin = self._origin
            if isinstance(origin, ProjectIndex):
                origin.refresh()
            try:
                with origin.index.reading():
                    return task(origin.index)
            except sqlite3.DatabaseError:
                if isinstance(origin, ProjectIndex):
                    raise
                origin.discard()
                origin.refresh()
            with origin.index.reading():
                return task(origin.index)

    def _answer(
        self, index: Index, question: str, options: QueryOptions | None, why: str | None
    ) -> Answer:
        options = options or self.defaults
        answer = Answer(index, question, options, self._nearest(index, options))
        if why is not None:
            from okf_core.consume.payload.explain import explain, find_concept

            answer.payload["why"] = explain(answer, find_concept(index.catalog, why))
        return answer

    def _nearest(
        self, index: Index, options: QueryOptions, progress: Progress | None = None
    ) -> Nearest | None:
        if not options.semantic:
            return None
        return self._meanings.nearest(options.model, index, self._origin.protected(), progress)

    def _judge_of(self, index: Index) -> "Evaluator":
        from okf_core.consume.evaluate.verdicts import Evaluator

        if self._judge is None or self._judge.finder.catalog is not index.catalog:
            self._judge = Evaluator(index, partial(self._answer, index, why=None))
        return self._judge


def read_questions(path: Path) -> list[str]:
    """The questions of a file, whatever their gold. Raises FileError."""
    from okf_core.consume.evaluate.questions import numbered_lines, record_of

    questions = []
    for number, line in numbered_lines(text_of(path)):
        try:
            questions.append(str(record_of(line)["question"]))
        except OkfError as error:
            raise FileError(error.code, error.message, path, number) from None
    return questions


def text_of(path: Path) -> str:
    from okf_core.extract.encoding import decode

    try:
        return decode(path.read_bytes())
    except Rejected as rejection:
        raise OkfError(rejection.code, f"{path}: {rejection.message}") from None

"""The words that the person has taught, for the model."""

from core.agent.prompting import clip, quoted
from core.agent.task import Task
from core.agent.vocabulary import says
from core.plan.words import condition
from schemas.taught import TaughtWord
from schemas.trees import columns_in, conjuncts


def taught_lines(task: Task) -> list[str]:
    """Those in the question first."""
    privacy = task.privacy
    return [
        quoted(clip(explained(each), 300))
        for each in sorted(task.taught, key=lambda each: not says(task.question.text, each.word))
        if not (privacy.strict and each.test)
        and not privacy.names_hidden(" ".join([explained(each), *columns_in(each.test)]))
    ]


def explained(taught: TaughtWord) -> str:
    """It is part of the key of saved code, so other wording would orphan that."""
    parts = [f"the column {taught.column!r}"] if taught.column else []
    parts += [f"only rows where {condition(test)}" for test in conjuncts(taught.test)]
    parts += [repr(taught.same_as)] if taught.same_as else []
    return f"{taught.word!r} means {', '.join(parts) or 'nothing'}"

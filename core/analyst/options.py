"""A reading as a button: a sentence that names what differs, and what a click will remember."""

from collections.abc import Iterator, Sequence

from core.analyst.mentions.mention import COLUMNS, Mention, Sense
from core.analyst.trials import Trial
from core.meaning import Catalog
from core.plan.words import condition, name, restate, say
from core.plan.words.phrases import Phrase, clauses, listed
from core.present.translations import translate
from schemas.answer import Option
from schemas.meaning import Item
from schemas.message import Language, msg
from schemas.taught import TaughtWord


def quoted(mentions: Sequence[Mention]) -> Phrase:
    return listed(dict.fromkeys(f"“{each.text}”" for each in mentions if each.text))


def options_for(trials: Sequence[Trial], catalog: Catalog, language: Language) -> list[Option]:
    options = [_option(trial, trials, catalog, language) for trial in trials]
    return list({option.label: option for option in reversed(options)}.values())[::-1]


def _option(trial: Trial, trials: Sequence[Trial], catalog: Catalog, language: Language) -> Option:
    assert trial.run
    assert trial.prepared
    reading, understood = trial.reading, trial.prepared.understood
    label = (
        translate(understood, language)
        if understood
        else restate(trial.run.outcome.checked.plan, catalog, language)
    )
    if (
        len({each.reading.plan.table for each in trials} | {catalog.focus}) > 1
        and reading.plan.table not in label
    ):
        label = f"{reading.plan.table}: {label}"
    if remarks := list(_remarks(trial)):
        label = say(
            msg("{reading} ({remarks})", reading=label.rstrip(".。"), remarks=clauses(remarks)),
            language,
        )
    lessons = [lesson for sense in reading.line.senses if (lesson := _lesson(sense, trial, trials))]
    corrections = _corrections(trial, trials)
    return Option(
        label=label,
        plan=reading.plan,
        corrections={reading.plan.table: corrections} if corrections else {},
        teaches={reading.plan.table: lessons} if lessons else {},
    )


def _remarks(trial: Trial) -> Iterator[Phrase]:
    reading = trial.reading
    for sense in reading.line.senses:
        said = sense.mentions[-1] if sense.is_guess and sense.mentions else None
        if said and said.of and all(said.span != each.span for each in reading.ignored):
            meant = condition(said.of) if said.kind == "test" else name(said.of)
            yield msg("“{word}” taken as {meant}", word=said.text, meant=meant)
        elif said and said.kind == "rows":
            yield msg("“{word}” taken as the rows", word=said.text)
    if any(each.text for each in reading.ignored):
        yield msg("without {words}", words=quoted(reading.ignored))
    if trial.doubted:
        yield msg("with every row of “{column}” added as it stands", column=trial.doubted.column)


def _corrections(trial: Trial, trials: Sequence[Trial]) -> list[Item]:
    """Only what the buttons differ in has been chosen."""
    assert trial.run
    others = [each.reading.corrections for each in trials if each is not trial]
    found = [
        item
        for item in trial.reading.corrections
        if any(theirs and item not in theirs for theirs in others)
    ]
    if trial.doubted:
        return [*found, trial.doubted]
    doubted = {each.doubted.column for each in trials if each.doubted}
    guesses = (measure for _, measure in trial.run.outcome.checked.guesses)
    return [
        *found,
        *(m.model_copy(update={"basis": "confirmed"}) for m in guesses if m.column in doubted),
    ]


def _lesson(sense: Sense, trial: Trial, trials: Sequence[Trial]) -> TaughtWord | None:
    if len(sense.mentions) != 1:
        return None
    said = sense.mentions[0]
    if said.kind == "skipped":
        # A name, or a thing that the file lacks, must not come to mean nothing for good.
        is_a_name = bool(said.name) or (not said.text.islower() and said.text.isascii())
        return None if is_a_name else TaughtWord(word=said.text)
    rivals = (m for each in trials for m in each.reading.line.mentions if m.span == said.span)
    is_chosen = sense.is_guess or any(m.kind == said.kind and m.of != said.of for m in rivals)
    if not is_chosen or any(said.span == each.span for each in trial.reading.ignored):
        return None
    field = said.field
    if said.kind == "rows" and sense.is_guess:
        return TaughtWord(word=said.text, same_as="rows")
    if field is None or not field.is_own:
        return None
    if said.kind == "test":
        return TaughtWord(word=said.text, test=said.of) if len(field.stored) == 1 else None
    if said.kind in COLUMNS and not field.stored:
        return TaughtWord(word=said.text, same_as=field.concepts[0].replace("_", " "))
    return TaughtWord(word=said.text, column=field.name) if said.kind in COLUMNS else None

"""A reading that has no rival may still rest on too little, or give what a misreading would."""

from core.analyst.mentions.mention import Fit
from core.analyst.trials import Trial
from core.evidence.plan_answer import has_nothing
from core.plan.outcome import Outcome
from schemas.expression import During
from schemas.plan import Take
from schemas.trees import parts

MOST_ASSUMED = 1  # with more, three answers in ten were wrong
MOST_TIED = 2  # beyond the places that were asked for


def is_thin(trial: Trial) -> bool:
    reading = trial.reading
    if reading.is_job or trial.run is None or has_nothing(trial.run.outcome):
        return False
    outcome = trial.run.outcome
    takes = (step for step in parts(reading.plan, Take) if not step.within)
    is_a_tie = any(outcome.result.total_rows > step.count + MOST_TIED for step in takes)
    is_doubtful = reading.objection or _assumed(trial) > MOST_ASSUMED or is_a_tie
    return bool(is_doubtful) or (_is_nought(outcome) and not _is_literal(trial))


def _assumed(trial: Trial) -> int:
    """Two first names from one column are one assumption, and the verb of "seats sold" is none."""
    senses = [each for each in trial.reading.line.senses if each.fit == Fit.ASSUMED]
    is_named = any(s.kind == "figure" and s.fit == Fit.NAMED for s in trial.reading.line.senses)
    spare = is_named and any(each.kind == "verb" for each in senses)
    shortened = [each.mentions[-1].field for each in senses if each.kind == "test"]
    return trial.reading.assumed - spare - len(shortened) + len({*shortened})


def _is_nought(outcome: Outcome) -> bool:
    is_zero = not outcome.used_rows and outcome.result.fields[-1].is_number
    return is_zero or not outcome.result.total_rows


def _is_literal(trial: Trial) -> bool:
    """Its conditions are in the file's own words. "Employed on 15 June" is not "hired on"."""
    reading = trial.reading
    days = [each.period for each in parts(reading.plan, During)]
    telling = (s for s in reading.line.senses if s.kind in ("figure", "test", "date"))
    return not (
        reading.assumed
        or any(each.start and each.start == each.end for each in days)
        or any(each.fit > Fit.NAMED for each in telling)
    )

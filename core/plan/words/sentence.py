"""The reply to a Plan: the answer first, then what is worth noticing, then any caveat."""

from core.plan.outcome import Outcome
from core.plan.words.phrases import sentences, title
from core.plan.words.telling.breakdown import breakdown
from core.plan.words.telling.caveats import caveats
from core.plan.words.telling.comparison import comparison
from core.plan.words.telling.listing import anything, groups, overview, rows
from core.plan.words.telling.ranking import ranked
from core.plan.words.telling.series import series
from core.plan.words.telling.single import single
from core.plan.words.telling.standing import standing
from core.plan.words.telling.story import Story, Told
from core.plan.words.telling.subtitle import what_is_shown
from core.plan.words.telling.variances import variances

# The first that knows the result's shape tells it.
TELLERS = (
    overview,
    standing,
    comparison,
    single,
    ranked,
    variances,
    series,
    breakdown,
    groups,
    rows,
)


def tell(outcome: Outcome) -> str:
    story = Story(outcome)
    told = _told(story)
    return sentences([*told.sentences, *caveats(story, told.has_total)], outcome.language)


def chart_titles(outcome: Outcome) -> tuple[str | None, str | None]:
    """The finding, which holds no figure, and under it what is drawn."""
    story, language = Story(outcome), outcome.language
    drawn = what_is_shown(story)
    story.is_scoped = drawn is None  # the subtitle says which rows
    found = _told(story).title
    if found and drawn:
        return title(found, language), title(drawn, language)
    return title(found or drawn or "", language) or None, None


def _told(story: Story) -> Told:
    return next((told for teller in TELLERS if (told := teller(story))), None) or anything(story)

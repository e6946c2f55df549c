"""What a click teaches for good, words and Meaning, and how that is undone."""

from core.analyst.taught_words import Glossary
from core.meaning.lines import lines_of
from core.workspace.qualifying import WorkspaceQualifying
from core.workspace.tables import MAIN_CHAT
from schemas.answer import Answer, Learned, Option
from schemas.meaning import Item, Meaning


class WorkspaceLessons(WorkspaceQualifying):
    def glossary(self, table: str) -> Glossary:
        """A command's workspace keeps its new words to itself."""
        scratch_shelf = self.shelf if self.entry.scratch else None
        return Glossary(self.personal_shelf, self._info(table).family, scratch_shelf)

    def unlearn(self, answer: Answer, chat: str = MAIN_CHAT) -> None:
        """Takes back what the click that gave this answer taught. The answer stays as it is."""
        stored = self.chat(chat).get(answer.id)
        if stored is None or (learned := stored.learned) is None or learned.is_undone:
            return
        tables = self.tables()
        for table in learned.words.keys() & tables.keys():
            for word in learned.words[table]:
                self.glossary(table).forget(word.word)
            for word in learned.words_before[table]:
                self.glossary(table).teach(word)
        self.meanings.retract(tables, learned.corrections)
        before = learned.corrections_before
        self.correct({table: before[table] for table in before.keys() & tables.keys()})
        learned.is_undone = True
        self.chat(chat).put(stored.id, stored)

    def _learn(self, option: Option) -> Learned | None:
        learned = Learned(label=option.label, words=option.teaches, corrections=option.corrections)
        before = {table: confirmed_in(self.meaning(table)) for table in option.corrections}
        if option.corrections:
            self.correct(option.corrections)
        for table, items in before.items():
            now = confirmed_in(meaning := self.meaning(table))
            lines = (line for line in lines_of(meaning) if line.item in now)
            learned.lines += [s for line in lines if line.item not in items for s in line.sentences]
            learned.corrections_before[table] = [item for item in items if item not in now]
        for table, words in option.teaches.items():
            glossary = self.glossary(table)
            learned.words_before[table] = [*filter(None, (glossary.get(w.word) for w in words))]
            for word in words:
                glossary.teach(word)
        return learned if option.teaches or option.corrections else None


def confirmed_in(meaning: Meaning) -> list[Item]:
    """What a person has said about the table."""
    items: list[Item] = [meaning.grain, meaning.calendar, meaning.fiscal_year, meaning.scenario]
    items += [*meaning.measures, *meaning.dates, *meaning.statuses, *meaning.links]
    return [item for item in items if item.basis == "confirmed"]

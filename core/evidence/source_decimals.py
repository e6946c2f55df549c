"""An average of rates needs as many decimals as the rates have."""

from collections.abc import Mapping, Sequence

from core.evidence.code.flow import Flow
from core.present.decimals import written_decimals
from core.store.table import Table


class SourceDecimals:
    def __init__(self, tables: Sequence[Table], flows: Mapping[str, Flow]) -> None:
        self._tables = {c.name: table for table in tables[::-1] for c in table.info.columns}
        self._flows = flows
        self._known: dict[str, int] = {}

    def __call__(self, variable: str, heading: str) -> int:
        """Of the cells behind a variable's column. An amount times a rate is an amount."""
        flow = self._flows.get(variable, Flow())
        own = heading in self._tables and heading not in flow.parts
        names = {heading} if own else flow.part(heading).columns & self._tables.keys()
        return min(map(self._of, names), default=0)

    def _of(self, name: str) -> int:
        if name not in self._known:
            self._known[name] = written_decimals(self._tables[name].arrow[name])
        return self._known[name]

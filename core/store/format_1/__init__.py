"""From format 1, which 0.1.0 wrote: its flat Plans become lists of steps.

It goes from JSON to JSON and imports no schema, so that it stays true when the schemas change.
"""

from core.store.format_1.documents import migrate_format_1

__all__ = ["migrate_format_1"]

"""What the database holds about a workspace's files."""

from typing import Literal

from pydantic import BaseModel

from schemas.table import FileInfo, ReadingChoices, TableInfo
from schemas.template import Template

READER_VERSION = 3  # raise it when files that are already stored should be read again

# Of a file that looks like a copy of an earlier one, a person may say that it is to be kept apart,
# that only its name is the same, or that even its equal rows are other records.
Keeping = Literal["apart", "name_only", "together"]


class StoredFile(BaseModel):
    info: FileInfo
    original: str  # the upload's SHA-256, which names its file
    choices: dict[str, ReadingChoices] = {}
    uploaded_as: str = ""  # before " (2)" was added
    templates: list[Template] | None = None  # those that it was read with, as they were
    reader: int = 1
    keeping: Keeping | None = None

    @property
    def name(self) -> str:
        return self.info.name


class Overlap(BaseModel):
    """A file that may be another version of an earlier one."""

    file: str
    earlier: str
    same_name: bool
    rows: int = 0  # of its main table, that the earlier file has too
    earlier_rows: int = 0  # in the table that has them
    families: dict[str, int] = {}  # its tables of these stay out of stacks; how many rows repeat


class Stacks(BaseModel):
    tables: list[TableInfo] = []
    overlaps: list[Overlap] = []
    basis: str = ""  # a digest of what they were made from
    files: dict[str, set[str]] = {}  # by a stack's name, every file that it has ever held


class Untidy(BaseModel):
    """It is there while the folder may hold files that nothing refers to."""

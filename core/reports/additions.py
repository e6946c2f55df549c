"""What a person adds to a report's answers: comments, and the company's design for its slides."""

from abc import ABC, abstractmethod

from pydantic import BaseModel

from core.store.shelf import Shelf


class Comments(BaseModel):
    texts: dict[str, str] = {}  # by answer; the one under "" is on the whole report


class Template(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    name: str
    content: bytes


class Additions(ABC):
    def __init__(self, shelf: Shelf) -> None:
        self._comments = shelf.drawer("report-comments", Comments)
        self._templates = shelf.drawer("report-template", Template)

    @property
    @abstractmethod
    def data_key(self) -> str: ...

    @property
    def comment(self) -> str:
        return self._commented().get("", "")

    @property
    def template(self) -> bytes | None:
        return next((each.content for each in self._templates.all()), None)

    @property
    def template_name(self) -> str | None:
        return next(iter(self._templates.keys()), None)

    def set_comment(self, text: str, answer_id: str = "") -> None:
        texts = self._commented() | {answer_id: text.strip()}
        self._comments.put(self.data_key, Comments(texts={k: t for k, t in texts.items() if t}))

    def use_template(self, template: Template | None) -> None:
        """Its content has been `emptied`."""
        for name in self._templates.keys():  # noqa: SIM118 - a drawer is no dict
            self._templates.remove(name)
        if template:
            self._templates.put(template.name, template)

    def _commented(self) -> dict[str, str]:
        return (self._comments.get(self.data_key) or Comments()).texts

    def _forget_comments(self, answer_id: str) -> None:
        for key, comments in self._comments.items():
            if comments.texts.pop(answer_id, None):
                self._comments.put(key, comments)

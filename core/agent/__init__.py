"""The model agent: a language model writes the Program, and the gate decides what is shown."""

from core.agent.consulting import consult
from core.agent.task import Task

__all__ = ["Task", "consult"]

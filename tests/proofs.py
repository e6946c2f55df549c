"""The parts that a question goes through, for tests that call one of them directly."""

from dataclasses import replace

from core.agent import Task
from core.evidence import Question
from core.language import detect_language


def task_for(workspace, question, history=(), today=None):
    runner = replace(workspace.runner(), today=today) if today else workspace.runner()
    asked = Question(question, detect_language(question), history)
    return Task(asked, workspace.catalog(), runner, workspace)


def proof_for(workspace, question, today=None):
    return task_for(workspace, question, today=today).proof

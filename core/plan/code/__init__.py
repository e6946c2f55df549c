"""A checked Plan as readable pandas."""

from core.plan.code.program import Code, Output, plan_code, tracing_code

__all__ = ["Code", "Output", "plan_code", "tracing_code"]

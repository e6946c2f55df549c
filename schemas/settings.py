"""Settings, read from the environment. docs/settings.md describes each."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

MAX_SAMPLE_SIZE = 50


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SHEETPROOF_", env_ignore_empty=True, validate_by_name=True
    )

    home: Path = Field(default_factory=lambda: user_data_path("sheetproof", appauthor=False))

    executor_url: str | None = None
    executor_token: SecretStr | None = None
    require_confinement: bool = False
    run_seconds: float = Field(30, gt=0)
    run_memory_mb: int = Field(2048, gt=0)

    max_bytes: int = Field(200 * 1024**2, gt=0, validation_alias="READ_DATA_MAX_BYTES")
    sample_size: int = Field(10, ge=0, validation_alias="READ_DATA_SAMPLE_SIZE")
    scan_rows: int = Field(5000, gt=0, validation_alias="READ_DATA_SCAN_ROWS")

    strict_privacy: bool = False  # for everyone: no cell value is ever sent to the model

    access: Literal["local", "oidc", "demo"] = "local"
    operators: str = ""  # e-mail addresses, separated by commas
    keep_days: float | None = Field(None, gt=0)
    demo_hours: float = Field(24, gt=0)
    storage_mb: int = Field(2048, gt=0)
    questions_per_hour: int = Field(300, gt=0)

    @field_validator("sample_size")
    @classmethod
    def _at_most_fifty(cls, size: int) -> int:
        return min(size, MAX_SAMPLE_SIZE)


def variable_of(field: str) -> str:
    """
    >>> variable_of("keep_days"), variable_of("max_bytes")
    ('SHEETPROOF_KEEP_DAYS', 'READ_DATA_MAX_BYTES')
    """
    known = Settings.model_fields.get(field)
    return str(known.validation_alias or f"SHEETPROOF_{field.upper()}") if known else field

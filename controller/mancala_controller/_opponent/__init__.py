"""The computer's player."""

from .levels import THINKING_LIMIT_MS, TOP_LEVEL
from .search import Search

__all__ = ["THINKING_LIMIT_MS", "TOP_LEVEL", "Search"]

"""The manual, and the code that makes its pictures. None of this is installed."""

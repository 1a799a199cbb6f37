"""Boots a flashed card under QEMU. docs/card.md says how this differs from a Pi."""

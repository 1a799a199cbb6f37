"""The layout, pins and LED links of the board. Every module here is private."""

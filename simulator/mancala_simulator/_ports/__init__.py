"""pyserial URL handlers."""

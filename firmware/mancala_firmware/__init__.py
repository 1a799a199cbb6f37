"""What is installed on the Pico and on the card. Every module here is private."""

"""The board on a desktop. Its modules are private: scripts use `mancala sim --script`."""

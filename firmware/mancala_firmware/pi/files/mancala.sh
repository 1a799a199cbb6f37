#!/bin/sh
exec python3 -I -B /opt/mancala/current "$@"

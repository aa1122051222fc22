        j       start
        vld     v0, x($zero)  # never run: it makes x an array
start:

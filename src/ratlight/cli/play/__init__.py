"""`ratlight play`: any game in the terminal, from nothing but its offers, lines and sheets.

The story is printed and stays in the scrollback. The card that asks for a move is drawn below it
and wiped once it is answered.
"""

"""The bots that choose moves. The narrator, which gives those moves their words, is apart.

A bot keeps nothing between moves. It is asked again after each side action, so every side action
here uses something up or sets something that stays set, and none can repeat for ever.
"""

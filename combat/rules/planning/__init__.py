"""Looking ahead before any die is rolled.

`viewer` is None for the GM, a character's id for that player, or "" for any reader. For the last two, the
plan is made from the players' view alone, so it cannot give a secret away.
"""

"""The combat rules, as functions over frozen values. Nothing here imports Django, a clock or chance."""

"""The strategies' names, apart from their code so that `--help` loads nothing heavy."""

STRATEGIES = ("greedy", "reply", "equity", "strong")
DEFAULT_STRATEGY = "strong"

"""Monte Carlo simulation: the candidates are played on against the same random deals."""

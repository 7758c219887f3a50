"""Work on many files: finding them in folders, sharing them among workers, watching for more."""

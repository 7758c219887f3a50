"""`python -m feudbot` is the `feudbot` command."""

from feudbot.cli import main

if __name__ == "__main__":
    main(prog_name="feudbot")

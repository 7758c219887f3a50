"""The released home of `report_json`."""

from feudbot.render.json.advice import report_json

__all__ = ["report_json"]

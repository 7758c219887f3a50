"""Boards, advice and analyses for a terminal."""

"""Record what a release's pages keep in the browser.

    python -m scripts.record_release CHECKOUT

writes `browser-COMMIT.json` in `tests/released`, where the tests open every recording that they
find. A recording holds its own inputs, and is never made anew.
"""

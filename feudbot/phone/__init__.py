"""The front that runs in the phone app's worker, where `web` has a server."""

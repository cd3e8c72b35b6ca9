"""The offline app: the service in a browser's worker. scripts/build-app puts it together."""

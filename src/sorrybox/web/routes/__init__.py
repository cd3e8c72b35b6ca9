"""The routes of docs/http.md, a module for each topic."""

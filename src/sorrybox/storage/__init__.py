"""Tables in a SQLite file, in a folder that one server at a time may use."""

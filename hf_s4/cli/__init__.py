"""The `hf-s4` command: one small module a subcommand."""

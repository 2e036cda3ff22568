"""The rule-based teacher that writes training pairs."""

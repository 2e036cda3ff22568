"""Training S4: settings, vocabulary, collator, trainer, and the run that joins them."""

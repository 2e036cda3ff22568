"""Files as people save them, and the sentences and words in them."""

"""The S4 network, its tokenizer and its pipeline.

These files travel with every checkpoint as its remote code, so they import each other flatly
(`from .x import y`) and nothing else of hf_s4.
"""

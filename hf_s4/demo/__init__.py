"""The page that `hf-s4 demo` serves. Only `app.py` needs Gradio."""

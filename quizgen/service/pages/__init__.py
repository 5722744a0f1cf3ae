"""The routes. Each module has one blueprint for each kind of visitor, and `app.py` says who may use which."""

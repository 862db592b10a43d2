"""The application: what can be asked, and who may ask it. It knows no transport."""
